use corelife_vm::{Point, Setting, SettingValue, Settings, Size};
use corelife_warriors::{Origin, built_ins};

use super::*;

fn warrior(name: &str, source: &str) -> SharedWarrior {
    SharedWarrior { name: name.into(), source: source.into() }
}

fn duel(seed: u64) -> SharedBattle {
    let warriors = vec![warrior("näme <b>", "nop -> E | jmp ^(-1,0)\n"), warrior("b", ".name Two\njmp ^(0,0)\n")];
    SharedBattle::new(warriors, Settings::default(), seed)
}

fn url(battle: SharedBattle) -> String {
    Link::Battle(battle).to_url("https://example.org/play/").unwrap()
}

fn refusal_of_json(json: &str) -> String {
    Link::parse(&format!("#battle.1.{}", packing::pack(json.as_bytes()))).unwrap_err().to_string()
}

#[test]
fn a_link_keeps_every_setting_and_a_name_that_is_not_in_the_source() {
    let mut battle = SharedBattle { tick: 77, to_end: true, ..duel(u64::MAX) };
    for setting in Setting::ALL {
        let other = match setting.default_value() {
            SettingValue::Size(_) => SettingValue::Size(Size::new(64, 48)),
            SettingValue::Number(_) => SettingValue::Number(*setting.range.end()),
            SettingValue::Switch(is_on) => SettingValue::Switch(!is_on),
        };
        setting.set(&mut battle.settings, other).unwrap();
    }
    battle.settings.origins = vec![Point::new(1, 2), Point::new(40, 30)];
    let url = url(battle.clone());
    assert!(url.starts_with("https://example.org/play/#battle.1.") && url.ends_with("&end"), "{url}");
    assert_eq!(Link::parse(&url).unwrap(), Link::Battle(battle.clone()));
    assert_eq!(battle.bout().unwrap().names(), ["näme <b>", "Two"]);
}

#[test]
fn a_pattern_keeps_its_place_rule_generation_and_name() {
    let rle = "#CXRLE Pos=-7,9 Gen=12\n#N Glider\nx = 3, y = 3, rule = B36/S23:T80,48\nbo$2bo$3o!";
    let crowd = format!("x = 400, y = 400\n{}!", "400o$".repeat(400));
    for text in [rle, &crowd, "x = 0, y = 0\n!"] {
        let link = Link::Pattern(format::read(text.as_bytes()).unwrap());
        assert_eq!(Link::parse(&link.to_url("").unwrap()).unwrap(), link);
    }
}

#[test]
fn two_ordinary_warriors_take_under_2000_characters() {
    // The comment makes each a warrior of the user's own, which must be spelt out.
    let ordinary = built_ins().into_iter().filter(|entrant| entrant.source.len() < 2000);
    let ordinary: Vec<_> = ordinary.map(|entrant| warrior(entrant.name(), &format!("{};\n", entrant.source))).collect();
    assert!(ordinary.len() >= 12);
    for (index, first) in ordinary.iter().enumerate() {
        for second in &ordinary[..index] {
            let url = url(SharedBattle::new(vec![first.clone(), second.clone()], Settings::default(), u64::MAX));
            assert!((500..2000).contains(&url.len()), "{} and {}: {}", first.name, second.name, url.len());
        }
    }
}

#[test]
fn a_built_in_goes_by_name_and_comes_back_as_one() {
    let champion = SharedWarrior::from(&corelife_warriors::Entrant::built_in("champion").unwrap());
    let url = url(SharedBattle::new(vec![champion], Settings::default(), 1));
    assert!(url.len() < 150, "{url}");
    let Link::Battle(battle) = Link::parse(&url).unwrap() else { panic!("it is a battle") };
    assert_eq!(battle.bout().unwrap().entrants[0].origin, Origin::BuiltIn("champion"));
}

#[test]
fn a_link_survives_a_sentence_and_a_mail_program() {
    for seed in 0..200 {
        let link = Link::Battle(duel(seed));
        let url = url(duel(seed));
        assert!(url.ends_with(|c: char| c.is_ascii_alphanumeric()), "{url}");
        let wrapped = format!("{}\r\n  {}\n", &url[..72], &url[72..]);
        for text in [format!("<{url}>"), format!("({url})."), format!("{url}&utm_source=chat"), wrapped] {
            assert!(Link::is_meant(&text));
            assert_eq!(Link::parse(&text).unwrap(), link, "{text}");
        }
    }
    assert!(!Link::is_meant("dwarf") && !Link::is_meant("my#battle/one.cl"));
}

#[test]
fn a_link_that_is_cut_or_changed_anywhere_is_refused() {
    let url = url(duel(1));
    let packed = url.find(".1.").unwrap() + 3;
    for length in "https://".len()..url.trim_end_matches("AA").len() {
        let cut = &url[..length];
        assert!(Link::is_meant(cut));
        assert!(matches!(Link::parse(cut), Err(LinkError::Empty | LinkError::Damaged)), "{cut}");
    }
    for at in packed..url.len() - 8 {
        let changed = format!("{}{}{}", &url[..at], if &url[at..=at] == "x" { 'Q' } else { 'x' }, &url[at + 1..]);
        assert!(matches!(Link::parse(&changed), Err(LinkError::Damaged)), "{changed}");
    }
}

#[test]
fn limits_hold_both_ways() {
    let bomb = format!("#pattern.1.{}", packing::pack(&vec![b'b'; MAX_UNPACKED_BYTES + 1]));
    assert_eq!(Link::parse(&bomb).unwrap_err().to_string(), "this link unpacks to more than the limit of 4 MiB");
    let long = format!("#battle.1.{}", "A".repeat(MAX_CHARACTERS));
    assert!(matches!(Link::parse(&long), Err(LinkError::TooLong)));
    let huge = SharedBattle::new(vec![warrior("a", &";".repeat(MAX_UNPACKED_BYTES))], Settings::default(), 1);
    assert!(matches!(Link::Battle(huge).to_url(""), Err(LinkError::TooLargeToShare)));
}

#[test]
fn what_a_link_cannot_mean_is_named() {
    let newer = Link::parse("#battle.2.AAAA").unwrap_err().to_string();
    assert_eq!(newer, "this link was made by a newer CoreLife: it has version 2 of the format");
    for (fields, expected) in [
        (r#""warriors":["imp"],"settings":{"gravity\u001b":1}"#, "it has a setting called `gravity\u{fffd}`"),
        (r#""warriors":["titan"]"#, "it has a built-in called `titan`"),
        (r#""warriors":["imp"],"settings":{"size":[9,9]}"#, "each from 16 to 1024, not 9x9"),
        (r#""warriors":[]"#, "the number of warriors must be from 1 to 8, not 0"),
        (r#""warriors":["imp"],"origins":[[100,0]]"#, "is off the"),
        (r#""warriors":[7]"#, "a warrior must be a built-in's name"),
    ] {
        let refusal = refusal_of_json(&format!(r#"{{{fields},"seed":1,"tick":0}}"#));
        assert!(refusal.contains(expected), "{refusal}");
    }
}
