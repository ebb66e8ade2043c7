use corelife_life::format::parse_rule;
use corelife_life::{Options, Pattern, Space, Universe};

use crate::{gzipped, listed, read, sample};

fn stepped(pattern: &Pattern) -> Pattern {
    let mut universe = Universe::new(pattern, &Options::default()).unwrap();
    universe.advance(1).unwrap();
    universe.pattern().unwrap()
}

#[test]
fn every_sample_has_its_populations_however_it_is_saved() {
    for (name, before, after) in [
        ("blank-row.cells", 2, 0),
        ("bom.rle", 3, 3),
        ("count-split-over-lines.rle", 12, 30),
        ("counted-blank-rows.rle", 2, 0),
        ("cr-line-ends.rle", 6, 6),
        ("empty-survival-list.rle", 2, 4),
        ("glider.mc", 5, 5),
        ("header-without-spaces.rle", 3, 3),
        ("life-106-position.lif", 3, 3),
        ("no-end-mark.rle", 3, 3),
        ("no-header.rle", 5, 5),
        ("rule-in-comment.rle", 3, 3),
        ("text-after-end.rle", 3, 3),
        ("wide.rle", 4, 3),
    ] {
        let text = String::from_utf8(sample(name)).unwrap();
        let pattern = read(&text);
        assert_eq!((pattern.cells.population(), stepped(&pattern).cells.population()), (before, after), "{name}");
        let marked = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
        for saved in [
            gzipped(text.as_bytes()),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', " \t\r").into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into_bytes(),
        ] {
            assert_eq!(read(saved), pattern, "{name}");
        }
    }
}

#[test]
fn samples_keep_their_places_and_rules() {
    assert_eq!(listed(&read(sample("blank-row.cells"))), [(0, 0), (2, 2)]);
    assert_eq!(listed(&read(sample("counted-blank-rows.rle"))), [(0, 0), (0, 3)]);
    assert_eq!(listed(&stepped(&read(sample("life-106-position.lif")))), [(11, -6), (11, -5), (11, -4)]);
    assert_eq!(listed(&read(sample("glider.mc"))), [(1, 1), (2, 2), (0, 3), (1, 3), (2, 3)]);
    assert_eq!(read(sample("rule-in-comment.rle")).rule.to_string(), "B36/S23");
    assert_eq!(read(sample("wide.rle")).cells.bounds().unwrap().width(), 5001);
}

#[test]
fn a_glider_is_a_glider_in_any_hand() {
    for text in [
        "x = 1, y = 1\n.A$2.A$3A!",
        "  X=3 Y=3 Rule=life\n#C late\n b o $ 2b o $\n#C within\n3o !",
        "!a remark\nbo$2bo$3o",
        ".o\n$..o$ooo!",
        "\n.O\n..O\nOOO\n\n",
        " *\n  *\n***",
        "#C typed\n.o.\n..o\nooo",
        "#Life 1.05\n#N\n#P 1 0\n*\n.*\n#P 0 2\n***",
        "#P 0 0\n.*\n..*\n***",
        "1 0\n2\t1\n0, 2\n1 2\n+2 2\n1 0",
    ] {
        assert_eq!(listed(&read(text)), [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)], "{text}");
    }
}

#[test]
fn an_rle_lies_where_golly_puts_it() {
    for (text, cell) in [
        ("x = 5, y = 3\no!", (0, 0)),
        ("x = 5, y = 3, rule = B3/S23:T9,8\no!", (-2, -1)),
        ("x = 0, y = 0, rule = B3/S23:T9,8\no!", (-4, -4)),
        ("x = 500, y = 3, rule = B3/S23:T0,8\no!", (-250, -1)),
        ("#CXRLE Pos=1,-3\nx = 5, y = 3, rule = B3/S23:T9,8\no!", (1, -3)),
        ("#R -22 -57\nx = 1, y = 1\no!", (-22, -57)),
        ("4000000000000$5000000000000bo!", (5_000_000_000_000, 4_000_000_000_000)),
    ] {
        assert_eq!(listed(&read(text)), [cell], "{text}");
    }
}

#[test]
fn credits_and_the_generation_are_kept() {
    let pattern = read("#CXRLE Pos=0,0 Gen=3480106827776\n#N Dot\n#O René\n#C One\nx = 1, y = 1\no! Two");
    assert_eq!((pattern.name.as_deref(), pattern.author.as_deref()), (Some("Dot"), Some("René")));
    assert_eq!((pattern.generation, pattern.comments), (3_480_106_827_776, vec!["One".into(), "Two".into()]));
}

#[test]
fn rules_have_many_spellings() {
    for (text, rule, space) in [
        ("b3s23", "B3/S23", None),
        ("23/3", "B3/S23", None),
        ("/2", "B2/S", None),
        ("S245/B368", "B368/S245", None),
        ("B36/23", "B36/S23", None),
        ("23/B36", "B36/S23", None),
        ("S23/36", "B36/S23", None),
        ("36/S23", "B36/S23", None),
        ("23_36", "B36/S23", None),
        ("S23", "B/S23", None),
        ("B3/S23:", "B3/S23", None),
        ("B234", "B234/S", None),
        (" Life ", "B3/S23", None),
        ("Day & Night", "B3678/S34678", None),
        ("B3/S23:t8,9", "B3/S23", Some(Space::torus(8, 9))),
        ("Life:T8", "B3/S23", Some(Space::torus(8, 8))),
        ("B3/S23:T0,68", "B3/S23", Some(Space::torus(0, 68))),
    ] {
        let parsed = parse_rule(text).unwrap();
        assert_eq!((&*parsed.0.to_string(), parsed.1), (rule, space), "{text}");
    }
}

#[test]
fn a_macrocell_header_needs_no_space_after_its_letter() {
    let pattern = read("[M2]\n#RB36/S23\n#G12\n#Glider\n.*$..*$***$\n");
    assert_eq!((&*pattern.rule.to_string(), pattern.generation), ("B36/S23", 12));
    assert_eq!(pattern.comments, ["Glider"]);
}

#[test]
fn every_notation_prints_in_its_simplest_form() {
    let conway = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    for (text, simplest) in [
        ("b2cekin_s12", "B2-a/S12"),
        ("B2nic/S", "B2cin/S"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2-aceikn3/S", "B3/S"),
        ("B2-3/S", "B23/S"),
        ("2-i34q/3", "B3/S2-i34q"),
        ("tlife", "B3/S2-i34q"),
        ("34/2h", "B2/S34H"),
        ("b13s012v", "B13/S012V"),
        ("B013568/S01", "B013568/S01"),
        ("w110", "W110"),
        (conway, "B3/S23"),
        (&format!("{conway}==:p30,0"), "B3/S23:P30,0"),
        ("MAPAbCdEw", "MAPAbCdEw"),
        ("HighLifeHistory:T30+35,20", "B36/S23:T30+5,20"),
        ("Life:T30,20-2", "B3/S23:T30,20-2"),
        ("Life:T30+30,20", "B3/S23:T30,20"),
        ("Life:K30*+3,20", "B3/S23:K30*+1,20"),
        ("Life:K31*+1,20", "B3/S23:K31*,20"),
        ("Life:K30,20", "B3/S23:K30,20*"),
        ("Life:c30", "B3/S23:C30,30"),
        ("Life:S30", "B3/S23:S30"),
        ("Life:P0,0", "B3/S23"),
    ] {
        let (rule, space) = parse_rule(text).unwrap();
        assert_eq!(format!("{rule}{}", space.unwrap_or_default().suffix()), simplest);
    }
}
