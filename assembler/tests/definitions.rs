//! Named cells, constants, counts, `-> *`, settings and assertions.

use corelife_assembler::{
    Define, DefineError, Form, Options, Value, assemble, assemble_program, assemble_with, format, with_constants,
};
use corelife_vm::{Point, Program, Settings, Size};

fn program_with(text: &str, options: &Options) -> Program {
    let program = assemble_program(text, options).unwrap_or_else(|error| panic!("{text}\n{error}"));
    assert_eq!(assemble_with(text, "", options).warrior.unwrap().program, program);
    program
}

fn program(text: &str) -> Program {
    program_with(text, &Options::default())
}

fn codes(text: &str) -> Vec<&'static str> {
    assemble(text, "").diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

#[track_caller]
fn assert_same(short: &str, spelled_out: &str) {
    assert_eq!(program(short), program(spelled_out), "{short}");
    for form in [None, Some(Form::Boxes)] {
        let tidy = format(short, form).unwrap();
        assert_eq!(program(&tidy), program(spelled_out), "{tidy}");
        assert_eq!(format(&tidy, None).unwrap(), tidy);
    }
}

fn small_field() -> Options {
    let mut settings = Settings::default();
    settings.size = Size::new(40, 50);
    settings.thread_limit = 7;
    settings.life_period = 3;
    settings.tick_limit = 900;
    Options::new(&settings)
}

const BLITZ: &str = "\
.const A 13 in 1..99
.const LANE COL*A + ROW*37
.cell sweep move (^>LANE,12>) &(^0,>0)
.start go
.repeat 3
8 * sweep -> *
.end
4 * sweep -> * | go: split ^(0,0) -> * | 3 * sweep -> *
.repeat 4
8 * sweep -> *
.end
";

#[test]
fn a_block_is_said_once() {
    let cell = |x: i64, y: i64| {
        let ways = [(y > 0, "N"), (x < 7, "E"), (y < 7, "S"), (x > 0, "W")];
        let flow: String = ways.iter().filter(|way| way.0).map(|way| way.1).collect();
        let code = format!("move (^>{},12>) &(^0,>0)", x * 13 + y * 37);
        format!("{} -> {flow}", if (x, y) == (4, 3) { "go: split ^(0,0)" } else { &code })
    };
    let rows: String = (0..8).map(|y| (0..8).map(|x| cell(x, y)).collect::<Vec<_>>().join("|") + "\n").collect();
    assert_same(BLITZ, &format!(".start go\n{rows}"));
    assert_eq!(codes(BLITZ), [""; 0]);
    let map = assemble(BLITZ, "").source_map;
    let sweeper = Point::new(7, 7);
    let go = Point::new(4, 3);
    assert_eq!((map.line(sweeper), map.named_cell(sweeper), map.named_cell(go)), (Some(10), Some("sweep"), None));
    assert_eq!(&BLITZ[map.spans(go)[0].clone()], "go: split ^(0,0) -> *");
}

#[test]
fn a_star_joins_only_stars_and_adds_to_letters() {
    assert_same(
        "nop -> *N | nop -> e, * | nop\n-> *  | nop -> N",
        "nop -> NES | nop -> EW | nop\ndata -> N | nop -> N",
    );
}

#[test]
fn arguments_are_worked_out_by_the_operand_that_takes_them() {
    assert_same(
        ".cell copy(from, by) move ^(from) &(from+by*2)\n. | COPY(p, 1+COL) | copy((5,6),-1) | p:",
        ". | move ^(2,0) &(7,4) | move ^(5,6) &(3,4)",
    );
    // A parameter hides a name in its own cell only: not in a constant, an argument or another named cell.
    assert_same(
        ".const X 1\n.const F X+COL\n.cell outer(X) inner(X+F)\n.cell inner(y) nop (y,X)\nouter(X*10)",
        "nop (11,1)",
    );
    assert_same(".cell gun nop (gun)\n. | gun: gun | gun", ". | nop | nop (-1,0)");
    assert_same(".cell p data (7)\np | nop", "data (7) | nop");
}

#[test]
fn constants_follow_the_place_and_the_axis_of_their_use() {
    assert_same(".const Q p+1\n. | move ^(Q) &(Q) | p:", ". | move ^(2,1) &(3,1)");
    assert_same(".const CAMP (50,0)\n.const B CAMP*2+(1,2)\nmove (B) ^(CAMP,CAMP+COL+4)", "move (101,2) ^(50,4)");
    assert_same(".const HERE (COL,ROW)\n.\n. | . | nop (-HERE)", ".\n. | . | nop (-2,-1)");
    assert_eq!(codes(".const Q p\na: jmpxn ^(a) (Q) | p: data"), ["fixed-condition"]);
}

#[test]
fn counts_are_expressions_and_groups_nest() {
    assert_same(".const N 3\n.repeat N-1\n(N-1) * nop | 2*N-5 * sow ^(0)\n.end", "2*nop|sow^(0)\n2*nop|sow^(0)");
    assert_same(
        "2 * (nop (COL) -> E | 2 * (. | data (1))) | nop",
        "nop->E||data(1)||data(1)|nop(5)->E||data(1)||data(1)|nop",
    );
    assert_same("0 * (sow ^(1) | nop) | 1 * (a: jmp ^(a)) | 99999999999 * (. | .)", "jmp ^(0)");
    for (text, code) in [
        ("2 * (nop | nop", "syntax"),
        ("2 * (nop | nop) -> E", "syntax"),
        ("2 * (a: jmp ^(a) | nop)", "duplicate-name"),
        ("(1-2) * nop", "negative-count"),
        ("(1+) * nop", "syntax"),
        ("COL * nop", "not-constant"),
        ("+-------+\n|(2)*nop|\n+-------+", "repeat-in-boxes"),
    ] {
        assert_eq!(codes(text), [code], "{text}");
    }
}

#[test]
fn settings_are_names_unless_the_file_has_its_own() {
    let text = "add (WIDTH,height) ^(MAX_THREADS,LIFE_PERIOD) | nop (TICKS)";
    assert_eq!(program(text), program("add (100,100) ^(64,8) | nop (4000)"));
    assert_eq!(program_with(text, &small_field()), program("add (40,50) ^(7,3) | nop (900)"));
    let own = ".const WIDTH 4\n.const in WIDTH in 1..WIDTH\nnop (in) | ticks: cell: assert: nop (TICKS,WIDTH)";
    assert_eq!(program_with(own, &small_field()), program("nop (4) | nop (0,4)"));
}

#[test]
fn assertions_compare_and_stop_early() {
    for (condition, holds) in [
        ("1 < 2 && 2 <= 2 && 3 > 2 && 2 >= 2 && 1 != 2 && 2 == 1+1", true),
        ("2 < 2 || 3 <= 2 || 2 > 2 || 1 >= 2 || 2 != 2 || 1 == 2", false),
        ("1 == 1 || 1 == 2 && 1 == 2", true),
        ("(1 == 1 || 1 == 2) && 1 == 2", false),
        ("WIDTH == 100 || 1/0 == 1", true),
        ("(WIDTH-1)*2 < -1", false),
    ] {
        let wanted: &[&str] = if holds { &[] } else { &["failed-assertion"] };
        assert_eq!(codes(&format!(".assert {condition}\njmp ^(0)")), wanted, "{condition}");
    }
    assert_eq!(codes(".assert 1 || nothing\njmp ^(0)"), ["undefined-name"]);
    assert_eq!(codes(".assert 1 < 2 < 3\njmp ^(0)"), ["syntax"]);
    let narrow = ".assert WIDTH < 64\nnop\n";
    assert!(assemble_program(narrow, &small_field()).is_ok() && assemble_program(narrow, &Options::default()).is_err());
    assert_eq!(format(narrow, None).unwrap(), narrow);
}

#[test]
fn an_override_reaches_all_that_uses_the_constant() {
    let text = ".const N 2 in 1..WIDTH/10\n.const Twice N*2\n.const CAMP (1,2)\n.const F COL\nTwice * nop (CAMP)";
    let options = small_field().define("n", 1).define("N", 5).define("camp", Value::Pair(7, 8)).define("other", 0);
    assert_eq!(program_with(text, &options), program("10 * nop (7,8)"));
    let constants = assemble_with(text, "", &options).constants;
    let constants: Vec<_> =
        constants.iter().map(|found| (found.name.as_str(), found.value, found.range.clone())).collect();
    let number = |number| Some(Value::Number(number));
    let pair = Some(Value::Pair(7, 8));
    assert_eq!(
        constants,
        [("N", number(5), Some(1..=4)), ("Twice", number(10), None), ("CAMP", pair, None), ("F", None, None)]
    );
    // A range that follows a setting does not keep the warrior off a small field.
    program_with(".const A 90 in 1..WIDTH-1\nnop (A)", &small_field());
}

#[test]
fn new_values_are_written_in_and_nothing_else_moves() {
    let text = "\u{feff}.const a(3)in -9..9;x\r\n.CONST  B  1 + 2  ; a\r\n.const C 4\r\nnop (a,B+C)";
    let values = [Define::new("A", -7), Define::new("b", 12), Define::new("nothing", 1)];
    let tuned = with_constants(text, &values);
    assert_eq!(tuned, "\u{feff}.const a -7in -9..9;x\r\n.CONST  B  12  ; a\r\n.const C 4\r\nnop (a,B+C)");
    assert_eq!(program(&tuned), program_with(text, &Options::default().with_defines(values)));
}

#[test]
fn a_define_is_read_from_text() {
    assert_eq!(" step = -7".parse(), Ok(Define::new("step", -7)));
    assert_eq!("C=(50, 0)".parse(), Ok(Define::new("C", Value::Pair(50, 0))));
    assert_eq!("C=50,0".parse::<Define>().unwrap().to_string(), "C=(50,0)");
    assert_eq!("A".parse::<Define>(), Err(DefineError::NoValue));
    assert_eq!("=1".parse::<Define>(), Err(DefineError::BadName(String::new())));
    assert_eq!("A=1.5".parse::<Define>(), Err(DefineError::BadValue("1.5".into())));
}

#[test]
fn a_count_that_varies_is_not_drawn_in_boxes() {
    for text in [".const N 2 in 1..3\n.const M N\nM * nop", ".repeat WIDTH/50\nnop\n.end"] {
        assert_eq!(format(text, Some(Form::Boxes)).unwrap_err().diagnostics()[0].code, "cannot-format");
    }
}

#[test]
fn the_additions_are_laid_out() {
    let text =
        ".CONST a 1+2 IN 0..WIDTH\n.Cell Gun( x , y )MOVE(x)^(y)\n.assert(a<4)||a==9\n(a - 1)*(Gun (1,(2,3))->n*|.)";
    let tidy = ".const a 1+2 in 0..WIDTH\n.cell Gun(x,y) move (x) ^(y)\n.assert (a < 4) || a == 9\n\
        (a-1) * (Gun(1,(2,3)) -> *N | .)\n";
    assert_eq!(format(text, None).unwrap(), tidy);
}

#[test]
fn a_mistake_in_a_named_cell_is_told_once_with_both_places() {
    for (text, at_fault) in [
        (".cell c move (0) (1)\nnop | 3 * c | c", "(1)"),
        (".cell c mvoe (0) ^(1)\nnop | 3 * c | c", "mvoe"),
        (".cell c nop (nowhere)\nnop | 3 * c | c", "nowhere"),
        (".cell c jmp ^(6,6)\nnop -> E | 3 * c | c", "^(6,6)"),
    ] {
        let [only] = &assemble(text, "").diagnostics[..] else { panic!("{text}: {:?}", codes(text)) };
        assert_eq!(&text[only.span.clone()], at_fault);
        assert_eq!(only.related[0].0.start, text.find("* c").unwrap() + 2);
    }
    for (definition, code) in [
        ("c move (0) (1)", "value-for-square"),
        ("c(x) nop (x+y)", "undefined-name"),
        ("c(x,X) nop", "duplicate-name"),
        ("move nop", "duplicate-name"),
        ("c nop -> E", "syntax"),
        ("c c", "recursive-cell"),
    ] {
        assert_eq!(codes(&format!(".cell {definition}\njmp ^(0)")), [code], "{definition}");
    }
}

#[test]
fn a_syntax_error_does_not_hide_a_misspelt_mnemonic() {
    assert_eq!(codes("mvoe (0,0) ^(1,"), ["unknown-mnemonic", "syntax"]);
    assert_eq!(codes("mov 0, 1"), ["unknown-mnemonic", "syntax"]);
    assert_eq!(codes(".cell sweep(x) nop\nsweep(1, | swep(1,"), ["syntax", "unknown-mnemonic", "syntax"]);
}

#[test]
fn redcode_habits_get_hints() {
    for (text, advice) in [
        ("jmp ^(CORESIZE/2)", "`WIDTH`"),
        ("jmp ^(CURLINE)", "`COL`"),
        ("jmp ^(MAXPROCESSES)", "`MAX_THREADS`"),
        (".equ A 1\njmp ^(A)", "`.const`"),
        (";name Imp\njmp ^(0)", "`.name`"),
        ("jmpeq ^(0) (1)", "`jmpbz`"),
        ("mov.i (0) ^(1)", "`move`"),
    ] {
        let [only] = &assemble(text, "").diagnostics[..] else { panic!("{text}: {:?}", codes(text)) };
        assert!(only.help.as_ref().is_some_and(|help| help.contains(advice)), "{text}: {only:?}");
    }
    assert_eq!(codes(";name of the game\n.name Imp\njmp ^(0)"), [""; 0]);
}

#[test]
fn expansion_is_bounded() {
    let chain = |first: &str, next: fn(usize) -> String, length, last: &str| {
        format!("{first}\n{}{last}", (1..=length).map(|n| next(n) + "\n").collect::<String>())
    };
    for text in [
        chain(".const C0 COL", |n| format!(".const C{n} C{0}+C{0}", n - 1), 100, "nop (C100)"),
        chain(".const C0 COL", |n| format!(".const C{n} C{}", n - 1), 20_000, "nop (C20000)"),
        chain(".cell c0(x) nop (x)", |n| format!(".cell c{n}(x) c{}(x+x)", n - 1), 30, "c30(1)"),
        chain(".cell c0 nop", |n| format!(".cell c{n} c{}", n - 1), 20_000, "c20000"),
        format!(".cell c nop ({}1)\n9999 * c", "0".repeat(100_000)),
    ] {
        assert!(codes(&text).contains(&"expansion-too-large"), "{:?}", codes(&text));
    }
    assert_eq!(codes(&format!("{}nop", "2 * (".repeat(100))), ["repeat-too-deep"]);
    assert_eq!(codes(&format!("{}data{}", "9 * (".repeat(30), ")".repeat(30))), ["too-many-cells"]);
}

#[test]
fn a_value_outside_its_range_is_written_without_the_range() {
    let text =
        ".const A 5 in 1..(9) ; a\n.const B 5 in 1..9\n.const C 5 in 1..WIDTH\n.const D 5 in 1..9\nnop (A+B+C+D)";
    let values =
        [Define::new("A", 20), Define::new("B", 9), Define::new("C", 500), Define::new("D", Value::Pair(1, 2))];
    let written = with_constants(text, &values);
    assert_eq!(written, ".const A 20 ; a\n.const B 9 in 1..9\n.const C 500 in 1..WIDTH\n.const D (1,2)\nnop (A+B+C+D)");
    let overridden = assemble_program(text, &Options::default().with_defines(values));
    assert_eq!(assemble_program(&written, &Options::default()).unwrap(), overridden.unwrap());
}
