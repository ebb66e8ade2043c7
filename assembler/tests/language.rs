//! What source means, checked against the language reference case by case.

use corelife_assembler::{Form, MAX_SOURCE_BYTES, Warrior, assemble, decode, format, line_and_column};
use corelife_vm::Point;

fn warrior(text: &str) -> Warrior {
    let assembly = assemble(text, "test");
    assembly.warrior.unwrap_or_else(|| panic!("{text}\n{:#?}", assembly.diagnostics))
}

fn cell(text: &str, x: u16, y: u16) -> String {
    warrior(text).program.cell(Point::new(x, y)).to_string()
}

fn codes(text: &str) -> Vec<&'static str> {
    assemble(text, "test").diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

const SCATTER: &str = ".name Scatter\naim: rand (0,0) ^(p) -> E | move (0,0) @(^p) -> W | p: data\n";
const SCATTER_BOXES: &str = "\
.name Scatter
+----------+----------+-------+  1 + 1
|aim: rand |move ; a|b|p: data|
|(0,0)     *(0,0)     |       |; two
|^(p)      |@(^p)     |       |
+----------+----------+-------+
";

#[test]
fn rows_and_boxes_draw_the_same_warrior() {
    assert_eq!(warrior(SCATTER), warrior(SCATTER_BOXES));
    assert_eq!(cell(SCATTER, 1, 0), "move (0,0) @(^1,0) -> W");
    let map = assemble(SCATTER_BOXES, "").source_map;
    assert_eq!((map.line(Point::new(2, 0)), map.labels(Point::new(2, 0))), (Some(3), &["p".to_string()][..]));
}

#[test]
fn marks_on_an_edge_add_up_and_an_empty_box_keeps_its_flow() {
    let text = "+-^-+-+\n<nop> |\n|   < >\n+v-^+-+\n|   | |\n+---+v+";
    let cells = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| cell(text, x, y));
    assert_eq!(cells, ["nop (0,0) -> NESW", "data (0,0) -> EW", "data (0,0) -> N", "data (0,0) -> S"]);
}

#[test]
fn labels_are_measured_by_the_mode_that_reads_them() {
    for (operand, resolved) in [
        ("(p)", "(2,-1)"),
        ("^(p)", "^(2,-1)"),
        ("&(p)", "&(3,0)"),
        ("&(^p)", "&(^2,-1)"),
        ("^(&P)", "^(&3,0)"),
        ("@(^>p)", "@(^>2,>-1)"),
        ("#(^p+1<,>-1)", "(^3<,>-1)"),
        ("(COL*10,row)", "(10,1)"),
    ] {
        assert_eq!(cell(&format!("3 * . | p:\n| MOVE {operand}, ^(0)"), 1, 1), format!("move {resolved} ^(0,0)"));
    }
}

#[test]
fn expressions_follow_precedence_and_round_down() {
    let least = "-9223372036854775808";
    for (text, value) in [
        ("2+3*4", 14),
        ("10-3-2", 5),
        ("-(1+2)*2", -6),
        ("-7/2", -4),
        ("7/-2", -4),
        ("-7/-2", 3),
        ("-7%3", 2),
        ("7%-3", -2),
        (least, i64::MIN),
        (&format!("{least}%-1"), 0),
    ] {
        assert_eq!(cell(&format!("nop ({text},0)"), 0, 0), format!("nop ({value},0)"), "{text}");
    }
    assert_eq!(codes(&format!("nop ({least}/-1)")), ["overflow"]);
}

#[test]
fn no_word_is_reserved() {
    assert_eq!(cell(".const col 7\nmove: e: move (col) ^(move+e) -> e, s", 0, 0), "move (7,7) ^(0,0) -> ES");
}

#[test]
fn repeats_nest_and_spare_blanks_do_not_count() {
    let text = ".const N 2\n.repeat N\n.repeat 3\nN * nop (COL,ROW) | 99999999999 * .\n.end\n.end\n.repeat 99999999999\n.\n.end";
    assert_eq!((warrior(text).program.cells().len(), cell(text, 1, 5).as_str()), (12, "nop (1,5)"));
    assert_eq!(codes("nop | 11 * . | edge:"), ["outside-plot"]);
}

#[test]
fn files_as_people_save_them_are_clean_files() {
    for clean in [SCATTER, SCATTER_BOXES] {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
        };
        let marked = format!("\u{feff}{}\x1a", clean.replace('\n', "\r\n"));
        let pasted = clean.replace(' ', "\u{a0}").replace('-', "\u{2212}");
        for text in [&marked, &pasted, &clean.replace('\n', "\r"), clean.trim_end()] {
            assert_eq!(warrior(text), warrior(clean));
            for bytes in [text.as_bytes().to_vec(), utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)] {
                assert_eq!(warrior(&decode(&bytes)), warrior(clean));
            }
        }
    }
    assert_eq!(warrior(&SCATTER.replace(' ', "\t")), warrior(SCATTER));
    assert_eq!(line_and_column("\u{feff}a\r\néé|", 10), (2, 3));
}

#[test]
fn a_file_that_is_not_unicode_gives_its_program_and_one_warning() {
    // "café" in Windows-1252, "бомба" in Windows-1251, and two kanji in Shift JIS whose second bytes are `\` and `|`.
    for comment in [&b"caf\xe9"[..], b"\xe1\xee\xec\xe1\xe0", b"\x95\x5c\x92\x7c"] {
        let text = decode(&[b"; ", comment, b"\r\njmp ^(0,0) ; ", comment, b"\r\n"].concat());
        assert_eq!(warrior(&text), warrior("jmp ^(0,0)"));
        assert_eq!(codes(&text), ["not-unicode"]);
    }
    assert_eq!(codes(&decode(b"n\0o\0p\0")), ["not-text"]);
}

#[test]
fn idioms_get_no_warning() {
    for text in [
        SCATTER,
        "move ^(0,0) ^(1,0) -> E",
        "move ^(b) @(^>p) -> E | jmp ^(-1,0) -> E\nb: split ^(0,0) -> S | p: data (20,20)",
        "move ^(i) ^(30,0) -> E | jmp ^(29,0)\ni: move ^(0,0) ^(1,0) -> E",
        "move ^(b) ^(slot) -> E | nop -> E | slot:\nb: jmp &(0,0)",
        "sete ^(gate) -> E | gate: nop | jmp ^(0,0)",
        "jmp &(^p) | there: jmp ^(0,0) | p: data (there+2,0)",
        "add (1,0) ^(j) -> E | j: jmp ^(0,0) | jmp ^(0,0)",
        "a: sub (1,0) ^(n) -> E | jmpxz ^(done) ^(n) -> W | n: data (9,0) | done:",
        "move ^(i) ^(slot) -> E | jmp ^(slot) | slot:\ni: move ^(0,0) ^(1,0) -> E",
        "add (1,0) ^(p) -> E | jmp @(^p) | p: data | jmp ^(0,0)",
        "move ^(0,0) ^(^p) -> E | . | p: data (1,0)",
        "nop -> E | jmp ^(50,0)",
        "move ^(40,0) ^(1,0) -> E",
        "setw ^(1,0) -> E | nop",
        "a: jmprz ^(a) (p) -> E | p: jmp ^(a)",
        ".const ON 1\na: jmpxn ^(a) (ON)",
        "s: data | a: rand (0,0) ^(d) -> E | l: move @(^<s,s) @(^<d,d) -> E | jmpxn ^(l) ^(s) -> E | split @(^d) -> E | jmp ^(a) | d:",
    ] {
        assert_eq!(codes(text), [""; 0], "{text}");
    }
}

#[test]
fn a_pointer_that_never_changes_does_not_hide_lost_code() {
    assert_eq!(codes("jmp @(^p) | p: data (1,0) | jmp ^(0,0) | sow ^(5,5)"), ["unreachable-code"]);
}

#[test]
fn a_jump_to_a_blank_in_the_plot_is_a_slip() {
    assert_eq!(codes("nop -> E | jmp ^(1,0)"), ["jump-into-blank"]);
    assert_eq!(codes("loop:\nnop -> E | jmpxn ^(loop) (1,0)"), ["jump-into-blank"]);
}

#[test]
fn a_program_that_must_end_is_told_once() {
    for text in [
        "add (4,4) ^(p) -> E | move (0,0) @(^p) | jmp ^(-2,0) | p: data",
        "add (4,4) ^(p) -> E | move ^(p) @(^p) -> E | p: data (1,1)",
        "split ^(b) -> E | sow ^(5,5) | b: nop -> W",
    ] {
        assert_eq!(codes(text), ["no-loop"], "{text}");
    }
}

#[test]
fn a_misdrawn_line_hides_only_its_own_boxes() {
    let border = "+---------+--------+\n";
    let open = format!("{border}|p: nop |nop |\n{border}|mvoe ^(p)|jmp ^(q)|\n");
    assert_eq!(codes(&format!("{open}{border}")), ["misaligned-border", "unknown-mnemonic", "undefined-name"]);
    assert_eq!(codes(&format!(".start p\n{border}|p: nop   |        |")), ["unclosed-drawing"]);
    assert_eq!(codes(&format!("{border}|nop      |        |")), ["unclosed-drawing"]);
}

#[test]
fn habits_from_elsewhere_get_one_error_and_fitting_advice() {
    for (text, advice) in [
        (".repeat 2\nnop\n.endrepeat", "`.end`"),
        (".strat bombs\nnop", "`.strategy`"),
        ("│ nop │", "plain `+`"),
        ("p: 3 * nop", "count comes first"),
        ("nop <- W", "`-> W`"),
        ("mov.i (0) ^(1)", "no modifiers"),
        ("jmp ^(+1,0)", "no sign"),
        ("nop (1 2)", "comma"),
        ("nop > E", "`-> E`"),
        ("b: move (0) <(^b)", "`@(^<p)`"),
        ("rnd (0) ^(1)", "`rand`"),
        ("nop\nend", "needs no `end`"),
        ("org go\ngo: nop", "`.start label`"),
        ("step EQU 4\njmp ^(step)", "`.const"),
        ("for 3\nnop", "`.repeat N`"),
        ("nop\nrof", "`.repeat N`"),
        ("cmp (1) ^(2)", "`jmpbz`"),
        ("bomb dat #0, #0\njmp ^(bomb)", "colon"),
    ] {
        let [only] = &assemble(text, "").diagnostics[..] else { panic!("{text}: {:?}", codes(text)) };
        assert!(only.help.as_ref().is_some_and(|help| help.contains(advice)), "{text}: {only:?}");
    }
}

#[test]
fn boxes_keep_what_they_cannot_draw() {
    let text = "; top\n.repeat 2 ; twice\n2 * nop -> NW ; a | b\n.const K 1\n.end\n.repeat 0\nsow ^(K)\n.end\n; bottom";
    let expected = "\
; top
.const K 1
+--^--+--^--+
< nop < nop |  ; twice
|     |     |  ; a | b
+--^--+--^--+
< nop < nop |
+-----+-----+
; sow ^(K)
; bottom
";
    assert_eq!(format(text, Some(Form::Boxes)).unwrap(), expected);
    let rows = "; a|b\n; 1 + 1\n; two\naim: rand (0,0) ^(p) -> E | move (0,0) @(^p) -> W | p: data\n";
    assert_eq!(format(SCATTER_BOXES, Some(Form::Rows)).unwrap(), format!(".name Scatter\n{rows}"));
}

#[test]
fn rows_are_aligned() {
    let tidy = "a: nop (1+2) -> ES | nop\n.                  | jmp ^(a)  ; back\n";
    assert_eq!(
        format("\n\na:NOP( 1 + 2 )->s,e|nop\n|jmp^(a);  back".replace(";  ", "; ").as_str(), None).unwrap(),
        tidy
    );
}

#[test]
fn huge_input_meets_a_limit_and_is_not_echoed() {
    let nested = |row: &str| format!("{}{row}\n{}", ".repeat 999999999999\n".repeat(30), ".end\n".repeat(30));
    for (text, code) in [
        (" ".repeat(MAX_SOURCE_BYTES + 1), "too-large"),
        ("\n".repeat(100_001), "too-large"),
        ("\x7fELF\0\0".into(), "not-text"),
        (format!("nop {}", "(".repeat(100_000)), "expression-too-complex"),
        (format!("nop ({}1)", "-".repeat(100_000)), "expression-too-complex"),
        (format!(".const A {}1\nnop", "1+".repeat(100_000)), "expression-too-complex"),
        (format!("nop ({})", "9".repeat(100_000)), "overflow"),
        ("x".repeat(100_000), "unknown-mnemonic"),
        ("|".repeat(100_000), "too-many-cells"),
        ("?\n".repeat(1000), "too-many-diagnostics"),
        (nested("nop"), "outside-plot"),
        (nested("data"), "too-many-cells"),
        (nested(""), "no-code"),
        (nested(".") + "nop", "outside-plot"),
    ] {
        let last = assemble(&text, "").diagnostics.pop().unwrap();
        assert_eq!(last.code, code);
        assert!(last.render("big.cl", &text, false).chars().count() < 1000, "{code}");
    }
    let wide = format!("{}: nop\n{}nop", "a".repeat(100_000), "; remark\n".repeat(100));
    assert_eq!(format(&wide, Some(Form::Boxes)).unwrap_err().diagnostics()[0].code, "cannot-format");
}

#[test]
fn a_shortened_line_keeps_its_true_column() {
    let text = format!("\n{}mvoe", " ".repeat(500));
    assert!(assemble(&text, "").diagnostics[0].render("far.cl", &text, false).contains("far.cl:2:501"));
}
