use super::*;
use crate::{assemble, format};

const ROWS: &str = "; top\n.const N 2 ; twice\ngo: nop (N*3) -> E | 3 * nop (COL) -> E ; first\n\
    .repeat N ; open\n.repeat 2\n; inside\n. | data (ROW,go) ; beside\n.end\n.end ; shut\n; bottom\n";

fn put(text: &str, at: At, cell: &str) -> String {
    Sheet::read(text).with_cells(&[(at, WrittenCell::parse(cell).unwrap())]).unwrap()
}

fn entry(sheet: &Sheet, [x, y]: At) -> WrittenCell {
    sheet.rows().get(y).and_then(|row| row.get(x)).map(|slot| slot.entry.clone()).unwrap_or_default()
}

#[test]
fn a_change_anywhere_keeps_every_other_cell_each_comment_and_the_form() {
    let places = || (0..SIDE * SIDE).map(|index| [index % SIDE, index / SIDE]);
    for text in [ROWS.to_owned(), format(ROWS, Some(Form::Boxes)).unwrap()] {
        let before = Sheet::read(&text);
        for (at, cell) in places().zip(["x: move ^(go) ^(N+1,0) -> NW", "x: Move ^(N, -> S", "."].into_iter().cycle()) {
            let changed = put(&text, at, cell);
            let after = Sheet::read(&changed);
            for place in places() {
                let wanted = if place == at { WrittenCell::parse(cell).unwrap() } else { entry(&before, place) };
                assert_eq!(entry(&after, place), wanted, "{place:?} in\n{changed}");
            }
            for comment in ["; top", "; twice", "; first", "; open", "; inside", "; beside", "; shut", "; bottom"] {
                assert_eq!(changed.matches(comment).count(), 1, "{comment} in\n{changed}");
            }
            assert_eq!(after.document.form, before.document.form);
        }
    }
}

#[test]
fn only_a_repeat_that_holds_the_cell_is_written_out() {
    let changed = put(ROWS, [0, 0], "go: nop");
    assert!(changed.contains("3 * nop (COL)") && changed.contains(".repeat N"));
    assert!(put(".repeat 999999999\n.\n.end\n", [0, 1], "nop").contains(".repeat 999999987"));
}

#[test]
fn a_broken_cell_survives_other_changes_and_takes_the_blame() {
    for form in [Form::Rows, Form::Boxes] {
        let text = put(&format("nop | nop | nop", Some(form)).unwrap(), [1, 0], "move ^(Far,");
        let text = put(&text, [0, 0], "add (1) ^(1)");
        let sheet = Sheet::read(&text);
        let error = &assemble(&text, "").diagnostics[0];
        assert_eq!(entry(&sheet, [1, 0]).text(), "move ^(Far,");
        assert_eq!(
            sheet.rows()[0].iter().map(|slot| slot.is_blamed_by(error)).collect::<Vec<_>>(),
            [false, true, false]
        );
    }
}

#[test]
fn what_could_not_be_kept_is_refused() {
    for cell in ["nop | nop", "nop ; why", ".name x", "+--+", "2 * nop", "nop -> Q"] {
        assert!(WrittenCell::parse(cell).is_err(), "{cell}");
    }
    for text in [".nmae x\nnop", "nop -> Q", "+--+\n|nop", ".repeat 2\nnop", ".cosnt A 1\nnop"] {
        assert!(Sheet::read(text).with_cells(&[([5, 5], WrittenCell::default())]).is_err(), "{text}");
    }
}

#[test]
fn directives_change_in_place_and_keep_their_comments() {
    let set = |text: &str, keyword, lines| Sheet::read(text).with_directive(keyword, lines).unwrap();
    let text = set(".const A 1 ; one\n.const B 2 ; two\n\nnop\n", "const", "Z 3+\nA 4\nC 5");
    assert_eq!(text, ".const Z 3+\n; two\n.const A 4  ; one\n.const C 5\n\nnop\n");
    assert_eq!(set(&text, "name", "A; b"), text.replace("C 5\n", "C 5\n.name A; b\n"));
    assert_eq!(set(".start a\na: nop\n", "start", ""), "a: nop\n");
}

const BLOCK: &str =
    ".cell gun(x) move (0,0) ^(x,ROW)\n.repeat 2\n2 * (gun(COL) -> * | 2 * nop -> *) | data -> W\n.end\n";

fn flows(text: &str) -> Vec<Flow> {
    let program = assemble(text, "").warrior.unwrap().program;
    (0..144).map(|index| program.cell(Point::new(index % 12, index / 12)).flow()).collect()
}

#[test]
fn a_slot_shows_what_its_named_cell_and_its_star_stand_for() {
    let sheet = Sheet::read(BLOCK);
    let slot = &sheet.rows()[1][3];
    assert_eq!((slot.entry.in_row().as_str(), slot.mnemonic), ("gun(COL) -> *", Some(Mnemonic::Move)));
    assert_eq!((slot.flow.to_string().as_str(), slot.repeated), ("NEW", true));
}

#[test]
fn a_change_within_a_group_keeps_every_other_cell() {
    let before = Sheet::read(BLOCK);
    for x in 0..SIDE {
        let changed = put(BLOCK, [x, 1], "gun(7) -> *S");
        let after = Sheet::read(&changed);
        for place in (0..SIDE * 3).map(|index| [index % SIDE, index / SIDE]) {
            let wanted =
                if place == [x, 1] { WrittenCell::parse("gun (7) -> S*").unwrap() } else { entry(&before, place) };
            assert_eq!(entry(&after, place), wanted, "{place:?} in\n{changed}");
        }
    }
}

#[test]
fn changing_one_flow_among_stars_changes_no_other() {
    let sheet = Sheet::read(BLOCK);
    for (x, y, way) in (0..14 * 4).map(|index| (index % 7, index / 7 % 2, Direction::ALL[index / 14])) {
        let mut wanted = flows(BLOCK);
        let flow = &mut wanted[y * 12 + x];
        *flow = if flow.contains(way) { flow.without(way) } else { flow.with(way) };
        let changed = sheet.with_flows(&[([x, y], *flow)]).unwrap();
        assert_eq!(flows(&changed), wanted, "{changed}");
        assert!(changed.contains("-> *"));
    }
}

#[test]
fn a_mistake_in_a_named_cell_blames_its_use_and_a_broken_one_is_kept() {
    let text = ".cell a nop (1/0)\n.cell b(x nop\n.assert 1 =\nnop | a\n";
    let error = &assemble(text, "").diagnostics[0];
    assert_eq!(
        Sheet::read(text).rows()[0].iter().map(|slot| slot.is_blamed_by(error)).collect::<Vec<_>>(),
        [false, true]
    );
    assert_eq!(put(text, [0, 0], "sow"), text.replace("nop |", "sow |"));
    assert_eq!(Sheet::read(text).directive("cell"), "a nop (1/0)\nb(x nop");
}
