//! What editors are told about source. In these texts `¦` marks the cursor.

use corelife_assembler::{
    Form, Options,
    analysis::{Analysis, Kind, RenameError, apply},
    assemble, format,
};
use corelife_vm::Mnemonic;
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

fn analyse(text: &str) -> Analysis {
    Analysis::new(text, &Options::default())
}

fn at_cursor(text: &str) -> (Analysis, usize) {
    (analyse(&text.replace('¦', "")), text.find('¦').unwrap())
}

fn hover(text: &str) -> String {
    let (analysis, offset) = at_cursor(text);
    analysis.hover(offset).map(|hover| format!("{}\n{}", hover.code, hover.paragraphs.join("\n"))).unwrap_or_default()
}

fn completions(text: &str) -> Vec<String> {
    let (analysis, offset) = at_cursor(text);
    analysis.completions(offset).items.into_iter().map(|item| item.text).collect()
}

fn rename(text: &str, name: &str) -> Result<String, RenameError> {
    let (analysis, offset) = at_cursor(text);
    Ok(apply(analysis.text(), &analysis.rename(offset, name)?))
}

fn coloured(text: &str, kind: Kind) -> String {
    let analysis = analyse(text);
    let spans = analysis.highlights().iter().filter(|highlight| highlight.kind == kind);
    spans.map(|highlight| &text[highlight.span.clone()]).collect::<Vec<_>>().join(" ")
}

const SAMPLE: &str = "\
.name Sample; 🙂
.const N 2 in 1..9 ; 🙂 twice
.const LANE COL*N + p
.cell gun(x, y) move (^>LANE,y>) @(^x)
.assert WIDTH >= 64
.start go
go: gun(p,3) -> *E | 2 * (nop (ROW) -> * | gun(p,(1,N)) -> *E) | jmp ^(go)
.repeat 1
p: data (5,-5)
.end
";

const BOXES: &str = "\
.start aim
+----------+----------+-------+  margin
|aim: rand |move ; é p|p: data|
|(0,0)     *(0,0)     |       |
|^(p)      |@(^p)     |       |
+----------+----v-----+-------+
|          |jmp ^(aim)|       |
+----------+----------+-------+
";

#[test]
fn position_decides_each_colour() {
    assert_eq!(analyse(SAMPLE).diagnostics(), []);
    for (kind, wanted) in [
        (Kind::Text, "Sample; 🙂"),
        (Kind::Comment, "; 🙂 twice"),
        (Kind::Directive, ".name .const in .const .cell .assert .start .repeat .end"),
        (Kind::Constant, "N LANE N LANE N"),
        (Kind::Label, "p go go p p go p"),
        (Kind::NamedCell, "gun gun gun"),
        (Kind::Parameter, "x y y x"),
        (Kind::BuiltIn, "COL WIDTH ROW"),
        (Kind::Mnemonic, "move nop jmp data"),
        (Kind::Mode, "^ > > @ ^ ^"),
        (Kind::Flow, "-> * E -> * -> * E"),
    ] {
        assert_eq!(coloured(SAMPLE, kind), wanted, "{kind:?}");
    }
    assert_eq!(coloured(".const in 1\nmove: e: move (in) ^(move+e) -> e", Kind::Label), "move e move e");
    assert_eq!((coloured(BOXES, Kind::Comment), coloured(BOXES, Kind::Flow)), ("margin ; é p".into(), "* v".into()));
}

#[test]
fn an_operand_is_explained_by_the_squares_that_it_names() {
    let in_cell = |operand: &str| hover(&format!("3 * . | p: data (20,1)\n. | move ¦{operand} ^(0)"));
    assert_eq!(in_cell("(p)"), "(p)\nThe value (2,-1) itself, and not a square.");
    assert_eq!(in_cell("^(p)"), "^(p)\n`^` means the square 2 east and 1 north of this cell, which is `p` at (3,0).");
    assert!(
        in_cell("&(-1,4)")
            .ends_with("1 west and 4 south of the origin, which is (-1,4) from the origin, beyond the plot.")
    );
    assert_eq!(
        in_cell("@(^>p,p<)"),
        "@(^>p,p<)\n\
         The inner `^` names a pointer: the square 2 east and 1 north of this cell, which is `p` at (3,0).\n\
         The outer `@` means the square at the pointer plus the pair that the pointer holds.\n\
         `>` adds 1 to the pointer's X before it is read. `<` takes 1 from the pointer's Y after it is read.\n\
         The pointer is loaded as (20,1), which makes the operand (24,1) from the origin, beyond the plot."
    );
    for (operand, first) in [("^(&p)", "(21,2) from"), ("&(^<p)", "(19,0) from"), ("(^p>)", "(20,1).")] {
        assert!(in_cell(operand).contains(&format!("makes the operand {first}")), "{}", in_cell(operand));
    }
    assert!(in_cell("^(nowhere)").ends_with("the square at this cell plus `(nowhere,nowhere)`."));
    assert!(
        hover("3 * jmp ¦^(COL)").ends_with("3 cells have this operand. The numbers here are for the first, at (0,0).")
    );
}

#[test]
fn words_are_explained() {
    assert!(hover("jmp¦lt ^(0) ^(1)").contains("is alive") && hover("jmp¦lt").contains("not \"less than\""));
    for mnemonic in Mnemonic::ALL {
        assert!(hover(&format!("¦{mnemonic}")).to_lowercase().contains(&mnemonic.summary().to_lowercase()));
    }
    for (before, wanted) in [
        ("N 2", "A constant: 2. It may be tuned from 1 to 9."),
        ("LANE COL", "worked out where it is used"),
        ("gun(p,3", "`move V S` copies"),
        ("go)", "go: gun(p,3)\nThe label of the cell at (0,0).\nIn `^(go)`:\n`^` means the square 5 west"),
        ("WIDTH", "is 100 here"),
        ("x)", "A parameter"),
        (".assert", "Refuses the warrior"),
        ("-> *E", "`*` is each neighbour"),
    ] {
        let found = hover(&SAMPLE.replacen(before, &format!("¦{before}"), 1));
        assert!(found.contains(wanted), "{before}: {found}");
    }
    assert_eq!(hover("nop ; ¦move ^(0)"), "");
}

#[test]
fn completion_follows_the_position() {
    let head = ".const K 1\n.cell gun(x) nop\np: nop\n";
    let after = |line: &str| completions(&format!("{head}{line}"));
    let names =
        ["K", "p", "COL", "ROW", "WIDTH", "HEIGHT", "MAX_THREADS", "LIFE_PERIOD", "TICKS", "MAX_CELLS", "REACH"];
    for line in ["¦", "nop | a: m¦", "2 * (nop | 3 * (¦", ".cell c(a) ¦"] {
        assert!(after(line).contains(&"gun".into()) && after(line).contains(&"jmplf".into()), "{line}");
    }
    for line in ["move (0) @(^¦", "gun(K+¦", "(¦", ".const Z p¦"] {
        assert_eq!(after(line), names, "{line}");
    }
    assert_eq!(after(".cell c(a) nop (¦")[..3], ["K", "p", "a"]);
    assert_eq!(after(".repeat ¦"), [&names[..1], &names[4..]].concat());
    assert_eq!(after(".start ¦"), ["p"]);
    assert_eq!(after("nop -> ¦"), ["N", "E", "S", "W", "*"]);
    for line in ["nop ; ¦", ".name ¦", ".const ¦", ".cell c(¦", "la¦bel: nop", "nop (1¦"] {
        assert_eq!(after(line), [""; 0], "{line}");
    }
    let (analysis, offset) = at_cursor("nop\n  .re¦p 3");
    let found = analysis.completions(offset);
    assert_eq!((&analysis.text()[found.span], found.items.len()), (".rep", 12));
}

#[test]
fn a_signature_marks_the_operand_that_is_being_typed() {
    for (line, wanted) in [
        ("move ¦", Some(("move V S", Some("V")))),
        ("move (1,(2)¦", Some(("move V S", Some("V")))),
        ("move (1,2) ¦", Some(("move V S", Some("S")))),
        ("a: JMPXZ ^(1), ^¦(2)", Some(("jmpxz S B", Some("B")))),
        ("nop (1) ¦", Some(("nop (X,Y)", None))),
        ("gun((1,2),¦", Some(("gun(to,by)", Some("by")))),
        ("mo¦ve", None),
        ("nop -> ¦", None),
    ] {
        let (analysis, offset) = at_cursor(&format!(".cell gun(to, by) nop\n{line}"));
        let found = analysis.signature(offset);
        let found = found.as_ref().map(|it| (&*it.code, it.active.map(|at| &it.code[it.parameters[at].0.clone()])));
        assert_eq!(found, wanted, "{line}");
    }
}

#[test]
fn a_rename_keeps_the_drawing_whole() {
    let longer = "\
.start aim
+----------+------------+-------------+  margin
|aim: rand |move ; é p  |pointer: data|
|(0,0)     *(0,0)       |             |
|^(pointer)|@(^pointer) |             |
+----------+----v-------+-------------+
|          |jmp ^(aim)  |             |
+----------+------------+-------------+
";
    assert_eq!(rename(&BOXES.replace("^(p)", "^(¦p)"), "pointer").unwrap(), longer);
    let shorter = rename(&BOXES.replacen("aim", "¦aim", 1), "a").unwrap();
    assert_eq!(shorter, BOXES.replace("aim: rand", "a: rand  ").replace("(aim)", "(a)  ").replace("aim", "a"));
}

#[test]
fn a_rename_never_changes_a_meaning() {
    let text = ".const k 1\n.const m 2\n.cell gun(x,y) nop (x+k,y+COL)\ngun: gun(gun,m)";
    let marked = |before: &str| text.replacen(before, &format!("¦{before}"), 1);
    assert_eq!(rename(&marked("gun(x"), "k").unwrap(), text.replace("gun(", "k("));
    assert_eq!(rename(&marked("m 2"), "x").unwrap(), text.replace('m', "x"));
    assert_eq!(rename(&marked("x,y"), "m").unwrap(), text.replace('x', "m"));
    for (before, name) in [("k 1", "M"), ("k 1", "x"), ("m 2", "col"), ("x,y", "k"), ("x,y", "y"), ("gun(x", "nop")] {
        assert_eq!(rename(&marked(before), name), Err(RenameError::Taken(name.into())), "{before}");
    }
    assert_eq!(rename(&marked("k 1"), "2k"), Err(RenameError::BadName("2k".into())));
    assert_eq!(rename(&marked("COL"), "c"), Err(RenameError::NoSymbol));
}

#[test]
fn each_guess_is_a_fix() {
    for (text, mended) in [
        ("mvoe ^(0) ^(1,0) -> E", "move ^(0) ^(1,0) -> E"),
        ("loop: jmp ^(lop)", "loop: jmp ^(loop)"),
        ("loop jmp ^(loop)", "loop: jmp ^(loop)"),
        (".autor A\njmp ^(0)", ".author A\njmp ^(0)"),
        (";name A\njmp ^(0)", ".name A\njmp ^(0)"),
        (".assert 1 = 1\njmp ^(0)", ".assert 1 == 1\njmp ^(0)"),
        ("jmp (0)", "jmp ^(0)"),
        ("jmp ^(MAXCYCLES)", "jmp ^(TICKS)"),
        ("jmp ^(0) -> east", "jmp ^(0) -> E"),
        ("+----+\n|spl |\n|^(0)|\n+----+", "+------+\n|split |\n|^(0)  |\n+------+"),
    ] {
        let analysis = analyse(text);
        assert_eq!(apply(text, &analysis.fix(&analysis.diagnostics()[0]).unwrap().edits), mended);
        assert_eq!(analyse(mended).diagnostics(), []);
    }
}

#[test]
fn typing_in_a_box_hides_nothing_and_its_borders_can_be_put_back() {
    let typed = BOXES.replace("|^(p)      |", "|^(p+0*¦aim,p)      |");
    assert_eq!(completions(&typed)[..2], ["aim", "p"]);
    assert!(hover(&typed).starts_with("aim"));
    let (analysis, _) = at_cursor(&typed);
    assert_eq!(analysis.symbols().iter().map(|symbol| symbol.uses.len()).collect::<Vec<_>>(), [3, 3]);
    for text in [
        analysis.text(),
        &BOXES.replace("(0,0)     *", "(0)     *"),
        &BOXES.replace("(0,0)", "(0*2,0)"),
        &BOXES.replace("|(0,0)  ", "|(0,0)    "),
    ] {
        let analysis = analyse(text);
        let mended = apply(text, &analysis.fix(&analysis.diagnostics()[0]).unwrap().edits);
        assert_eq!(assemble(&mended, "").warrior, assemble(BOXES, "").warrior, "{mended}");
    }
}

/// Good source with a few pieces typed in or cut out, and perhaps its end not yet typed.
fn half_typed() -> impl Strategy<Value = String> {
    let sources =
        vec![SAMPLE.into(), BOXES.into(), format(SAMPLE, Some(Form::Boxes)).unwrap(), SAMPLE.replace('\n', "\r\n")];
    let words = [
        "",
        "",
        "\n",
        "\n.cell ",
        "\n.const ",
        "\n.end",
        " in ",
        "..",
        "->",
        "2 * (",
        "gun",
        "p",
        "\n+-+\n",
        "99999999999",
    ];
    let scraps = "|+-*^v<>()@&,:;.=\t\r 🙂−\x1a\u{feff}0".chars().map(String::from).chain(words.map(String::from));
    let edits = vec((any::<usize>(), 0..4_usize, select(scraps.collect::<Vec<_>>())), 0..4);
    (select(sources), edits, 0..900_usize).prop_map(|(mut text, edits, length): (String, _, _)| {
        for (at, cut, scrap) in edits {
            let at = text.floor_char_boundary(at % text.len());
            text.replace_range(at..text.ceil_char_boundary(at + cut), &scrap);
        }
        if length < 300 { text[..text.floor_char_boundary(length)].into() } else { text }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1993), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_half_typed_source_is_answered_everywhere(text in half_typed(), first in 0..7_usize) {
        let analysis = analyse(&text);
        let assembly = assemble(&text, "");
        prop_assert_eq!(analysis.diagnostics(), &assembly.diagnostics);
        let mut end = 0;
        for highlight in analysis.highlights() {
            prop_assert!(end <= highlight.span.start && !highlight.span.is_empty());
            prop_assert!(!text[highlight.span.clone()].contains(['\n', '\r']));
            end = highlight.span.end;
        }
        for offset in (first..text.len() + 9).step_by(7) {
            prop_assert!(analysis.hover(offset).is_none_or(|hover| text.get(hover.span).is_some()));
            prop_assert!(text.get(analysis.completions(offset).span).is_some());
            prop_assert!(analysis.signature(offset).is_none_or(|found| found.parameters.iter().all(|it| it.0.end <= found.code.len())));
        }
        for change in assembly.diagnostics.iter().filter_map(|diagnostic| analysis.fix(diagnostic)) {
            prop_assert_ne!(&apply(&text, &change.edits), &text);
        }
        for symbol in analysis.symbols() {
            let renamed = apply(&text, &analysis.rename(symbol.span.start, "a_longer_name").unwrap());
            prop_assert!(assembly.warrior.is_none() || assemble(&renamed, "").warrior == assembly.warrior, "{}", renamed);
        }
    }
}
