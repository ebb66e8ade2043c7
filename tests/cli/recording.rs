//! `battle --totals`, `--record-every` and `--csv`.

use serde_json::{Value, json};

use crate::harness::{Folder, IMP, assert_has};

const MATCH: &str = "battle paper gardener dwarf --size 64 --ticks 150 --seed 3";

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn words(text: &str) -> String {
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect()
}

#[test]
fn an_imps_totals_and_series_are_those_that_the_rules_give() {
    let folder = Folder::with(&[("imp.cl", IMP)]);
    let battle = "battle imp.cl --size 20 --no-life --ticks 25 --seed 1 --record-every 10";
    let result = folder.run(&format!("{battle} --json")).json();
    assert_eq!(
        result["series"],
        json!({"tick": [0, 10, 20], "area": [[144], [144], [152]], "threads": [[1], [1], [1]]})
    );
    let totals = json!({
        "instructions": 25, "threads_started": 1, "peak_threads": 1, "squares_run": 20, "squares_written": 20,
        "writes_won": 25, "writes_lost": 0, "writes_shielded": 0, "seeds": 0, "births": 0,
    });
    assert_eq!(result["warriors"][0]["totals"], totals);
    let tables = words(&folder.run(battle).ok());
    assert_has(&tables, "totals imp\ninstructions 25\nthreads started 1\n");
    assert_has(&tables, "tick imp area imp threads\n0 144 1\n10 144 1\n20 152 1\n");
}

#[test]
fn recording_changes_no_result_and_only_what_is_asked_for_is_printed() {
    let folder = Folder::with(&[]);
    let rounds = |flags: &str| lines(&folder.run(&format!("{MATCH} --rounds 4 --json {flags}")).ok());
    let mut recorded = rounds("--record-every 50 --jobs 3");
    assert_eq!(recorded, rounds("--record-every 50 --trace-ticks 7"));
    let mut series_alone = rounds("--record-every 50 --no-totals");
    for (round, alone) in recorded.iter_mut().zip(&mut series_alone) {
        let [series, same] = [round, alone].map(|it| it.as_object_mut().unwrap().remove("series").unwrap());
        assert_eq!(series, same);
    }
    assert_eq!(recorded, rounds("--totals"));
    assert_eq!(series_alone, rounds(""));
}

#[test]
fn a_row_of_a_series_is_how_a_battle_cut_short_there_ends() {
    let folder = Folder::with(&[]);
    let series = &folder.run(&format!("{MATCH} --record-every 40 --json")).json()["series"];
    assert_eq!(series["tick"], json!([0, 40, 80, 120]));
    let short = folder.run(&format!("{} --json", MATCH.replace("150", "80"))).json();
    for figure in ["area", "threads"] {
        assert_eq!(series[figure][2], Value::from_iter((0..3).map(|seat| short["warriors"][seat][figure].clone())));
    }
}

#[test]
fn a_table_of_many_rounds_has_means_in_which_an_ended_round_stays() {
    let folder = Folder::with(&[("risk.cl", "a: move (0,0) ^(^>p,p) -> E | jmprn ^(a) (9,9) | p: data (30,30)")]);
    let battle = "battle risk.cl --no-life --ticks 40 --seed 7 --rounds 8 --record-every 4";
    let rounds = lines(&folder.run(&format!("{battle} --json")).ok());
    let table = words(&folder.run(battle).ok());
    let lengths = Vec::from_iter(rounds.iter().map(|round| round["series"]["tick"].as_array().unwrap().len()));
    assert!(lengths[0] < *lengths.iter().max().unwrap() && lengths[0] > *lengths.iter().min().unwrap(), "{lengths:?}");
    for row in 0..lengths.iter().copied().max().unwrap() {
        let [area, threads] = ["area", "threads"].map(|figure| {
            let value =
                |round: &Value| round["series"][figure][row][0].as_f64().or(round["warriors"][0][figure].as_f64());
            (rounds.iter().filter_map(value).sum::<f64>() * 10.0 / 8.0).round() / 10.0
        });
        let reached = lengths.iter().filter(|&&length| length > row).count();
        assert_has(&table, &format!("\n{} {area:.1} {threads:.1} {reached}\n", 4 * row));
    }
}

#[test]
fn csv_has_one_header_and_keeps_a_name_as_text() {
    let folder = Folder::with(&[("imp.cl", &format!(".name =1+1, \"so\"\n{IMP}"))]);
    let csv = |flags: &str| {
        let text =
            folder.run(&format!("battle imp.cl --size 20 --no-life --ticks 25 --seed 7 --rounds 2 --csv {flags}")).ok();
        assert_has(&text, r#","'=1+1, ""so""","#);
        text.replace(r#""'=1+1, ""so""""#, "NAME").replace('"', "")
    };
    let header = "seed,ticks,warrior,name,place,points,area,threads,out_at";
    assert_eq!(csv(""), format!("{header}\n7,25,0,NAME,1,3,152,1,\n8,25,0,NAME,1,3,152,1,\n"));
    assert_has(&csv("--totals"), "seeds,births\n7,25,0,NAME,1,3,152,1,,25,1,1,20,20,25,0,0,0,0\n8,");
    let series = "seed,tick,warrior,name,area,threads\n7,0,0,NAME,144,1\n7,20,0,NAME,152,1\n8,0,0,NAME,144,1\n8,20,0,NAME,152,1\n";
    assert_eq!(csv("--record-every 20"), series);
}

#[test]
fn what_cannot_be_recorded_is_refused() {
    let folder = Folder::with(&[]);
    folder.run("battle imp --record-every 0").fails(2, "from 1 to");
    folder.run("battle imp --record-every 9 --ticks 1e6").fails(1, "record every 10 ticks or more");
    folder.run("battle imp --record-every 9 --totals --csv").fails(1, "CSV is one table");
    folder.run("battle imp --csv --trace-ticks 3").fails(2, "cannot be used with");
}
