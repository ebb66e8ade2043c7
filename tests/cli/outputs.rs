//! A command replaces only what it wrote itself or was clearly asked to, and never an input.

use crate::harness::{Folder, assert_has};

const MINE: &str = "; My only copy.\njmp ^(0,0)\n";
const BOMBER: &str = ".const STEP 24 in 1..1000000\nadd (STEP,0) ^(p) -> E | move (0,0) @(^p) -> W | p: data (0,14)\n";
/// It takes ten squares, and then rests. A bomber beats it with a step that shares few factors with the field's side.
const RIVAL: &str =
    "a: move (0,0) @(^>p,p) -> E | jmpxn ^(a) (^<n,n) -> E | jmp ^(0,0) | p: data (0,14) | n: data (10,0)";
const TUNE: &str = "tune bomber.cl --against a.cl --size 48 --ticks 80 --no-life --rounds 20 --seed 1 --jobs 1";
const EVOLVE: &str = "evolve imp --out bred --brood 8 --ticks 20 --rounds 1 --seed 1";

fn folder() -> Folder {
    Folder::with(&[("a.cl", RIVAL), ("mine.cl", MINE), ("bomber.cl", BOMBER)])
}

#[test]
fn a_warrior_is_replaced_only_by_force() {
    let tune = format!("{TUNE} --battles 50 -o mine.cl");
    for command in ["asm -o mine.cl bomber.cl", "sow acorn -o mine.cl", &tune] {
        let folder = folder();
        folder.run(command).fails(1, "cannot write mine.cl: it holds something that `corelife");
        assert_eq!(folder.read("mine.cl"), MINE);
        folder.run(&format!("{command} --force")).ok();
        assert_ne!(folder.read("mine.cl"), MINE);
    }
}

#[test]
fn a_command_replaces_its_own_output_until_that_is_edited() {
    let tunes = [50, 400].map(|battles| format!("{TUNE} --battles {battles}"));
    for [first, second] in [["asm imp", "asm dwarf"], ["sow acorn", "sow glider"], [&tunes[0], &tunes[1]]] {
        let folder = folder();
        for command in [first, first, second] {
            folder.run(&format!("{command} -o out.cl")).ok();
        }
        let edited = folder.read("out.cl") + "; A note.\n";
        folder.write("out.cl", &edited);
        folder.run(&format!("{first} -o out.cl")).fails(1, "--force");
        assert_eq!(folder.read("out.cl"), edited);
    }
}

#[test]
fn one_commands_output_is_not_anothers() {
    let folder = folder();
    folder.run(&format!("{TUNE} --battles 50 -o tuned.cl")).ok();
    folder.run("asm -o tuned.cl bomber.cl").fails(1, "`corelife asm` did not write");
    // Tuning a warrior in place does not make it the command's.
    folder.run(&format!("{TUNE} --battles 400 -o bomber.cl")).ok();
    folder.run("tune -o bomber.cl tuned.cl --battles 1").fails(1, "`corelife tune` did not write");
}

#[test]
fn an_input_is_never_replaced() {
    let folder = folder();
    folder.write("plain", MINE);
    folder.write("dots", ".O.\n..O\nOOO\n");
    for command in [&format!("{TUNE} -o a.cl --force"), "battle plain --png plain", "sow dots -o dots --force"] {
        folder.run(command).fails(1, "it is one of the files to be read");
    }
    assert_eq!([folder.read("a.cl"), folder.read("plain")], [RIVAL, MINE]);
}

#[test]
fn an_ending_that_promises_another_format_is_refused() {
    let folder = folder();
    for (command, name, ending) in [
        ("tournament imp dwarf -o", "r.pdf", "txt"),
        ("tournament imp dwarf --json -o", "r.csv", "json"),
        ("tournament imp dwarf --shard 1/2 -o", "r.CSV", "json"),
        ("battle imp --png", "end.jpg", "png"),
        ("asm imp --json -o", "imp.json", "cl"),
    ] {
        folder.run(&format!("{command} {name}")).fails(1, &format!("give a name that ends in .{ending}"));
        assert!(!folder.path(name).exists());
    }
}

#[test]
fn evolve_leaves_an_edited_warrior_and_knows_its_own_in_a_folder_that_has_moved() {
    let folder = folder();
    folder.run(&format!("{} --generations 1", EVOLVE.replace("bred", "elsewhere"))).ok();
    std::fs::rename(folder.path("elsewhere"), folder.path("bred")).unwrap();
    folder.run(&format!("{EVOLVE} --generations 3")).ok();

    let edited = folder.read("bred/champion.cl") + "; A note.\n";
    folder.write("bred/champion.cl", &edited);
    folder.run(&format!("{EVOLVE} --generations 4")).fails(1, "cannot write bred/champion.cl");
    assert_eq!(folder.read("bred/champion.cl"), edited);
    folder.run(&format!("{EVOLVE} --generations 4 --force")).ok();
    assert_ne!(folder.read("bred/champion.cl"), edited);
}

#[test]
fn a_file_that_is_not_unicode_fights_and_is_never_rewritten() {
    let folder = folder();
    // The comment is "бомба" in Windows-1251.
    let bytes = [b"; \xe1\xee\xec\xe1\xe0\n", BOMBER.replace(" | ", "|").as_bytes()].concat();
    folder.write("bomber.cl", &bytes);
    let battle = folder.run("battle bomber.cl --ticks 9");
    assert_has(&battle.stderr, "bomber.cl:1:3: the file is not UTF-8");
    battle.ok();
    folder.run("fmt bomber.cl").fails(1, "cannot lay out bomber.cl: it is not UTF-8");
    folder.run_with_input("fmt -", &bytes).fails(1, "it is not UTF-8");
    folder.run(&format!("{TUNE} -o bomber.cl")).fails(1, "cannot tune bomber.cl: it is not UTF-8");
    assert_eq!(std::fs::read(folder.path("bomber.cl")).unwrap(), bytes);
}

#[test]
fn a_replay_command_names_the_built_in_and_not_a_file_of_its_name() {
    let folder = Folder::with(&[("end.cl", "nop"), ("dwarf", MINE)]);
    let card = &folder.run("score end.cl --rounds 1 --ticks 9 --seed 1 --json").json()["warriors"][0];
    let versus = card["opponents"].as_array().unwrap().iter().find(|versus| versus["name"] == "Dwarf").unwrap();
    let replay = versus["replay"].as_str().unwrap().replace("corelife arena", "battle --json");
    assert_eq!(folder.run(&replay).json()["warriors"][1 - versus["seat"].as_u64().unwrap() as usize]["name"], "Dwarf");
}

#[cfg(target_os = "linux")]
mod during_a_search {
    use std::process::{Child, Command, Stdio};
    use std::time::Duration;

    use super::*;
    use crate::harness::Run;

    fn cpu_ticks(child: &Child) -> u32 {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        status.split(' ').nth(13).unwrap().parse().unwrap()
    }

    fn let_it_work(child: &mut Child) {
        let enough = cpu_ticks(child) + 50;
        while cpu_ticks(child) < enough {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// A long search that is well under way. `signals` says how `env` is to set their handling.
    fn searching(folder: &Folder, signals: &str, output: &str) -> Child {
        let tune = folder.command(&format!("{TUNE} --seconds 600 --json -o {output}"));
        let mut command = Command::new("env");
        command.arg(signals).arg(tune.get_program()).args(tune.get_args()).current_dir(folder.path(""));
        command.envs(tune.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let_it_work(&mut child);
        child
    }

    fn signal(child: &Child, name: &str) {
        assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
    }

    #[test]
    fn a_signal_keeps_the_best_so_far() {
        for (names, output) in
            [(&["INT"][..], "tuned.cl"), (&["TERM", "TERM"], "bomber.cl"), (&["HUP", "HUP"], "bomber.cl")]
        {
            let folder = folder();
            let child = searching(&folder, "--default-signal", output);
            names.iter().for_each(|name| signal(&child, name));
            let tuned = Run::from(child.wait_with_output().unwrap()).json();
            assert!(tuned["after"].as_f64() > tuned["before"].as_f64(), "{tuned}");
            assert_has(&folder.read(output), &format!("STEP {} in", tuned["constants"]["STEP"]));
        }
    }

    #[test]
    fn under_nohup_a_hang_up_ends_nothing() {
        let folder = folder();
        let mut child = searching(&folder, "--ignore-signal=HUP", "tuned.cl");
        signal(&child, "HUP");
        let_it_work(&mut child);
        assert!(!folder.path("tuned.cl").exists());
        child.kill().unwrap();
        child.wait().unwrap();
    }

    #[test]
    fn an_output_that_is_edited_stays_and_the_result_goes_beside_it() {
        for name in ["tuned", "bomber"] {
            let folder = folder();
            let child = searching(&folder, "--default-signal", &format!("{name}.cl"));
            folder.write(&format!("{name}.cl"), MINE);
            signal(&child, "TERM");
            Run::from(child.wait_with_output().unwrap()).fails(1, &format!("the result is in {name}-2.cl"));
            assert_eq!(folder.read(&format!("{name}.cl")), MINE);
            assert_has(&folder.read(&format!("{name}-2.cl")), ".const STEP");
        }
    }
}
