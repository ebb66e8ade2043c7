use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::harness::{Folder, IMP, assert_has};

const TERMS: &str = "--rounds 6 --ticks 300 --seed 9";
const FIELD: &str = "dwarf gardener imp paper";
const SHARD_V1: [&str; 2] = [include_str!("../formats/shard-v1-1.json"), include_str!("../formats/shard-v1-2.json")];
const SHARD_V2: [&str; 2] = [include_str!("../formats/shard-v2-1.json"), include_str!("../formats/shard-v2-2.json")];

fn with_shards(count: usize) -> Folder {
    let folder = Folder::with(&[]);
    for index in 1..=count {
        folder.run(&format!("tournament {FIELD} {TERMS} --shard {index}/{count} --json -o {index}.json")).ok();
    }
    folder
}

#[test]
fn the_built_ins_join_a_field_and_the_ending_chooses_the_form() {
    let folder = Folder::with(&[("mine.cl", IMP)]);
    for output in ["out.json", "out.CSV"] {
        folder.run(&format!("tournament mine.cl --built-ins --rounds 1 --ticks 1 -o {output}")).ok();
    }
    let report: Value = serde_json::from_str(&folder.read("out.json")).unwrap();
    assert_eq!(report["standings"].as_array().unwrap().len(), 1 + corelife::built_in_names().count());
    assert!(folder.read("out.CSV").starts_with(r#""rank","name","#));
}

#[test]
fn a_large_field_gets_few_warnings() {
    let folder = Folder::with(&[("spare.cl", "jmp ^(0,0) | unused: data")]);
    (0..11).for_each(|number| folder.write(&format!("{number}.cl"), "nop"));
    let warnings = folder.run("tournament . --rounds 1 --ticks 1").stderr;
    assert_eq!(warnings.lines().count(), 9);
    assert_has(&warnings, "3 more of the warriors");
}

#[test]
fn standings_count_the_battles_of_each_pair() {
    let folder =
        Folder::with(&[("runner.cl", IMP), ("sitter.cl", "jmp ^(0,0)"), ("quitter.cl", "nop"), ("notes.txt", "?")]);
    let report = folder.run("tournament . --rounds 10 --ticks 13 --no-life --seed 1 --json").json();
    let line = |line: &Value| json!([line["name"], line["score"], line["wins"], line["ties"], line["losses"]]);
    let standings: Vec<Value> = report["standings"].as_array().unwrap().iter().map(line).collect();
    assert_eq!(
        standings,
        [json!(["runner", 300.0, 20, 0, 0]), json!(["sitter", 150.0, 10, 0, 10]), json!(["quitter", 0.0, 0, 0, 20])]
    );
    assert_eq!(
        report["pairs"][2],
        json!({"name": "sitter", "opponent": "quitter", "wins": 10, "ties": 0, "losses": 0})
    );
    // Every round gave 150, so rounds of 0 and 300 are added. With t for 9 degrees, the margin is 2.2622 × 150√2 / 12.
    assert!((report["standings"][1]["interval"][1].as_f64().unwrap() - 189.99).abs() < 0.01);
    let plain = folder.run("tournament . --rounds 10 --ticks 13 --no-life --seed 1").ok();
    assert_has(
        &plain.split_whitespace().collect::<Vec<_>>().join(" "),
        "1 runner - 300 300 2 sitter 0 - 300 3 quitter 0 0 -",
    );
}

#[test]
fn results_depend_on_neither_order_nor_jobs_nor_shards_nor_company() {
    let folder = with_shards(7);
    let whole = folder.run(&format!("tournament {FIELD} {TERMS} --json --jobs 1")).ok();
    assert_eq!(folder.run(&format!("tournament paper imp gardener dwarf {TERMS} --json --jobs 3")).ok(), whole);
    assert_eq!(folder.run("merge 7.json 3.json 1.json 6.json 2.json 5.json 4.json --json").ok(), whole);
    assert_eq!(folder.run("merge .").ok(), folder.run(&format!("tournament {FIELD} {TERMS}")).ok());

    // A new name reverses the order in which the two are listed.
    folder.write("z.cl", folder.run("warriors gardener").ok().replace(".name Gardener", ".name Zinnia"));
    let terms = "--rounds 30 --ticks 150 --seed 9 --json";
    let record = |pair: &str| folder.run(&format!("tournament {pair} {terms}")).json()["standings"][0]["wins"].clone();
    assert_eq!(record("z.cl glider"), record("gardener glider"));
}

#[test]
fn two_warriors_with_one_name_stay_distinct_in_any_order() {
    let folder = Folder::with(&[("a.cl", &format!(".name Twin\n{IMP}")), ("b.cl", ".name Twin\nnop")]);
    let report = folder.run(&format!("tournament a.cl b.cl {TERMS} --json")).json();
    assert_eq!(report, folder.run(&format!("tournament b.cl a.cl {TERMS} --json")).json());
    let [first, second] = [0, 1].map(|place| &report["standings"][place]);
    assert!(first["name"] != second["name"] && first["wins"] == 6 && second["wins"] == 0);
}

#[test]
fn bad_files_are_named_before_any_battle() {
    let folder = Folder::with(&[("a.cl", "mvoe"), ("b.cl", IMP), ("c.cl", "")]);
    let run = folder.run("tournament . --rounds 4000000000");
    run.fails(1, "a.cl does not assemble");
    run.fails(1, "c.cl does not assemble");
    folder.run("tournament b.cl").fails(1, "from 2 to 5000 warriors, not 1");
    folder.run("tournament imp imp --rounds 4000000000 -o no/such/folder").fails(1, "cannot write no/such/folder");
    folder.run("tournament imp imp --shard 0/2").fails(2, "I from 1 to N");
}

#[test]
fn the_output_never_replaces_an_input() {
    let folder = with_shards(1);
    let part = folder.read("1.json");
    folder.write("mine.cl", IMP);
    folder.run("tournament . imp -o mine.cl").fails(1, "cannot write mine.cl: it is one of the files to be read");
    folder.run("merge . -o 1.json").fails(1, "cannot write 1.json: it is one of the files to be read");
    assert_eq!([folder.read("mine.cl"), folder.read("1.json")], [IMP, &part]);
}

#[test]
fn a_killed_tournament_leaves_no_file() {
    let folder = Folder::with(&[]);
    let mut command = folder.command("tournament imp imp --rounds 4000000000 --jobs 1 --shard 1/1 -o part.json");
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    // The note about the seed comes just before the first battle.
    let note = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_has(&note.unwrap().unwrap(), "--seed");
    assert_eq!(std::fs::read_dir(folder.path(".")).unwrap().count(), 0);
}

#[test]
fn names_become_neither_formulas_nor_escapes() {
    let folder = Folder::with(&[("a.cl", ".name =1+1,\"x\"\nnop"), ("@b.cl", &format!(".name -\x1b[2J\n{IMP}"))]);
    let csv = folder.run(&format!("tournament a.cl @b.cl {TERMS} --csv")).ok();
    assert_has(&csv, "2,\"'=1+1,\"\"x\"\"\",0.00,");
    assert_has(&csv, "\"'@b.cl\"");
    assert!(!(csv + &folder.run(&format!("tournament . {TERMS}")).ok()).contains('\x1b'));
}

#[test]
fn merge_refuses_missing_repeated_mismatched_and_damaged_parts_by_name() {
    let folder = with_shards(3);
    folder.run("merge 1.json").fails(1, "shards 2/3 and 3/3 are missing");
    folder.write("copy.json", folder.read("2.json"));
    folder
        .run("merge 1.json 2.json 3.json copy.json")
        .fails(1, "shard 2/3 is repeated: it is in 2.json and in copy.json");

    folder.write("imp.cl", ".name Imp\nnop");
    for (arguments, difference) in [
        (format!("{FIELD} {TERMS} --shard 3/4"), "it has 4 shards, not 3 shards"),
        (format!("{FIELD} {} --shard 3/3", TERMS.replace('9', "8")), "it has --seed 8, not --seed 9"),
        (format!("{FIELD} {TERMS} --no-life --shard 3/3"), "it has --no-life, not Life"),
        (format!("dwarf gardener imp.cl paper {TERMS} --shard 3/3"), "its `Imp` is another program"),
    ] {
        folder.run(&format!("tournament {arguments} -o x.json")).ok();
        folder
            .run("merge 1.json 2.json x.json")
            .fails(1, &format!("x.json is not of the same tournament as 1.json: {difference}"));
    }

    let third = folder.read("3.json");
    for (text, cause) in [
        (String::new(), "it is empty"),
        (IMP.into(), "it is not the output of"),
        (third[..third.len() - 9].into(), "it is damaged or cut short"),
        (third.replace("\"version\":2", "\"version\":3"), "it is from a newer release (version 3"),
        (
            third.replace("\"wild\":", "\"gravity\":8,\"wild\":"),
            "upgrade corelife: this release does not know the setting `gravity`",
        ),
        (third.replace("]]}", ",1]]}"), "its points for each round do not agree with its pairs"),
        (third.replace("\"shard\":3", "\"shard\":2"), "it does not hold the pairs of shard 2/3"),
        (third.replacen("]]", "1]]", 1), "the results of pair [2,3] do not add up to 6 rounds"),
        (folder.run(&format!("tournament {FIELD} {TERMS} --json")).ok(), "it is not the output of"),
    ] {
        folder.write("x.json", text);
        folder.run("merge 1.json 2.json x.json").fails(1, &format!("cannot merge x.json: {cause}"));
    }
}

#[test]
fn shards_of_version_1_merge_with_new_ones_also_as_powershell_saves_them() {
    let folder = with_shards(2);
    folder.write("old-1.json", SHARD_V1[0]);
    let expected = folder.run("merge old-1.json 2.json --json").ok();
    // With the spaces, the file is longer than the first look at it.
    for start in ["\u{feff}{".into(), format!("\u{feff}{{{}", " ".repeat(5000))] {
        let text = SHARD_V1[1].replacen('{', &start, 1);
        folder.write("old-2.json", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
        assert_eq!(folder.run("merge old-1.json old-2.json --json").ok(), expected);
    }

    // They lack each round's points, so only the intervals differ, and those are wider.
    let mut old: Value = serde_json::from_str(&expected).unwrap();
    let mut new = folder.run("merge 1.json 2.json --json").json();
    let [old_width, new_width] = [&mut old, &mut new].map(|report| {
        let intervals = report["standings"].as_array_mut().unwrap().iter_mut().map(|line| line["interval"].take());
        intervals.map(|ends| ends[1].as_f64().unwrap() - ends[0].as_f64().unwrap()).sum::<f64>()
    });
    assert!(old == new && old_width > new_width, "{old_width} against {new_width}");
}

#[test]
fn shards_of_version_2_merge_into_the_whole_tournament() {
    let folder = Folder::with(&[("1.json", SHARD_V2[0]), ("2.json", SHARD_V2[1])]);
    assert_eq!(folder.run("merge . --json").ok(), folder.run(&format!("tournament {FIELD} {TERMS} --json")).ok());
}

#[test]
fn a_released_built_in_keeps_its_program() {
    for line in include_str!("../formats/built-ins.txt").lines() {
        let (name, fingerprint) = line.split_once(' ').unwrap();
        let report = Folder::with(&[]).run(&format!("tournament {name} {name} --rounds 1 --ticks 1 --json")).json();
        assert_eq!(report["warriors"][0]["fingerprint"], fingerprint, "{name}");
    }
}

#[test]
fn a_page_and_markdown_keep_names_as_text_and_link_to_each_pairs_first_battle() {
    let folder = Folder::with(&[("odd.cl", &format!(".name <b>|*x*\n{IMP}"))]);
    for output in ["r.html", "r.md"] {
        folder.run(&format!("tournament odd.cl paper {TERMS} --site https://example.org/ -o {output}")).ok();
    }
    assert_has(&folder.read("r.html"), "<td>&lt;b&gt;|*x*</td>");
    assert_has(&folder.read("r.md"), r"| \<b\>\|\*x\* |");
    let page = folder.read("r.html");
    let link = page.split("href=\"").nth(1).unwrap().split('"').next().unwrap();
    assert_has(&folder.read("r.md"), &format!("](<{link}>)"));
    let battle = folder.run(&format!("battle {link} --json")).json();
    let first = folder.run("tournament odd.cl paper --rounds 1 --ticks 300 --seed 9 --json").json();
    let winner = &battle["warriors"][battle["winners"][0].as_u64().unwrap() as usize]["name"];
    assert_eq!((&battle["seed"], winner), (&json!(9), &first["standings"][0]["name"]));
}
