//! What holds of every program and of every text.

use corelife_assembler::{Form, Severity, Warrior, assemble, decode, format};
use corelife_vm::{Cell, Direction, Inner, Mnemonic, Operand, Outer, Point, Program, Step};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

const FORMS: [Form; 2] = [Form::Rows, Form::Boxes];

fn operand() -> impl Strategy<Value = Operand> {
    let number = || prop_oneof![4 => -3..4_i64, 1 => any::<i64>(), 1 => select(vec![i64::MIN, i64::MAX])];
    let step = || select(Step::ALL.to_vec());
    (select(Outer::ALL.to_vec()), select(Inner::ALL.to_vec()), number(), number(), step(), step()).prop_map(
        |(outer, inner, x, y, step_x, step_y)| match inner {
            Inner::Direct => Operand::new(outer, inner, x, y),
            _ => Operand { outer, inner, x, y, step_x, step_y },
        },
    )
}

/// Where the operands do not suit the mnemonic, the cell is `data`.
fn cell() -> impl Strategy<Value = Cell> {
    (select(Mnemonic::ALL), [operand(), operand()], vec(select(Direction::ALL.to_vec()), 0..4)).prop_map(
        |(mnemonic, operands, directions)| {
            let flow = directions.into_iter().collect();
            let data = Cell::data(operands[0].x, operands[0].y).with_flow(flow);
            Cell::new(mnemonic, &operands[..mnemonic.roles().len()], flow).unwrap_or(data)
        },
    )
}

fn program() -> impl Strategy<Value = Program> {
    vec(((0..12_u16, 0..12_u16).prop_map(|(x, y)| Point::new(x, y)), cell()), 1..30)
        .prop_filter_map("the start must be code", |cells| Program::new(cells.clone(), cells[0].0).ok())
}

/// Legal rows with labels, constants, repeats and comments. Each comment has a number between `«` and `»`.
fn source() -> impl Strategy<Value = String> {
    let cell = select(vec![
        "",
        ".",
        "2*nop(COL , ROW)->n w",
        "0 * nop",
        "K*.",
        "-> S",
        "JMP&(top)",
        "add(-(K+1)%3),@(^>top)->E",
        "Gun( top+(1,2) )->e*",
        "(K-1)*(nop->*|K-2*gun(LANE))",
    ]);
    let row = vec(cell, 1..5).prop_map(|cells| cells.join("|"));
    let around = select(vec![
        ("", ""),
        ("\n;¤\n", ""),
        (".repeat K;¤\n", "\n.end ;¤"),
        (".repeat 0\n", "\n.strategy a;b\n.end"),
    ]);
    let lines = (row, around, select(vec!["", " ; |\t+¤ ", ";¤"]));
    vec(lines, 0..5).prop_map(|lines| {
        let rows: String =
            lines.iter().map(|(row, (above, below), comment)| format!("{above}{row}{comment}{below}\n")).collect();
        let text = format!("top: Also: nop\n{rows}.cell Gun(at)MOVE(LANE)^(at);¤\n.const LANE COL*2+top\n.assert K<3||WIDTH==1\n.const K 2 ;¤");
        text.split_terminator('¤').enumerate().map(|(number, part)| format!("{part}«{number}»")).collect()
    })
}

/// Good source in either form, with a few characters replaced.
fn damaged() -> impl Strategy<Value = String> {
    let scraps = "|+-*^v<>()@&,:;.\t\n\r é−\x1b\x1a\u{85}\u{2028}\u{feff}0x".chars().map(String::from);
    let scraps: Vec<_> = scraps.chain(["", "\n.end\n", "\n.repeat 9\n", "->", "\n+-+\n"].map(String::from)).collect();
    (source(), select(FORMS.to_vec()), vec((any::<usize>(), select(scraps)), 1..4)).prop_map(|(text, form, edits)| {
        let mut parts: Vec<_> = format(&text, Some(form)).unwrap().chars().map(String::from).collect();
        for (at, scrap) in edits {
            let at = at % parts.len();
            parts[at] = scrap;
        }
        parts.concat()
    })
}

fn check_format(text: &str) {
    let warrior = assemble(text, "x").warrior;
    for form in FORMS {
        let once = format(text, Some(form)).unwrap();
        assert_eq!(assemble(&once, "x").warrior, warrior);
        assert_eq!(format(&once, None).unwrap(), once);
    }
}

fn check_any_text(text: &str) {
    let assembly = assemble(text, "x");
    assert_eq!(assembly.warrior.is_none(), assembly.diagnostics.iter().any(|found| found.severity == Severity::Error));
    for diagnostic in &assembly.diagnostics {
        assert!(text.get(diagnostic.span.clone()).is_some());
        let rendered = diagnostic.render("x.cl", text, false);
        assert!(rendered.contains(&diagnostic.label), "{rendered}");
        assert!(!rendered.contains(|c: char| c.is_control() && c != '\n'), "{rendered:?}");
    }
    if assembly.warrior.is_some() {
        check_format(text);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1993), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_load_form_assembles_to_the_same_warrior(program in program()) {
        let mut warrior = Warrior::new("A; b", program);
        warrior.win = Some("ha | ha".into());
        warrior.strategy = vec!["one".into(), String::new()];
        for form in FORMS {
            prop_assert_eq!(assemble(&warrior.load_form(form), "other").warrior, Some(warrior.clone()));
        }
    }

    #[test]
    fn formatting_keeps_the_program_and_is_idempotent(text in source()) {
        check_format(&text);
    }

    #[test]
    fn labels_and_comments_survive_boxes_and_back(text in source()) {
        let back = format(&format(&text, Some(Form::Boxes)).unwrap(), Some(Form::Rows)).unwrap();
        prop_assert!(back.contains("top: Also:"));
        for number in 0..text.matches('«').count() {
            prop_assert_eq!(back.matches(&format!("«{number}»")).count(), 1);
        }
    }

    #[test]
    fn damaged_source_is_assembled_or_explained(text in damaged()) {
        check_any_text(&text);
    }

    #[test]
    fn any_bytes_are_assembled_or_explained(bytes in vec(any::<u8>(), 0..100)) {
        check_any_text(&decode(&bytes));
    }
}
