//! The manual is true: its warriors assemble, and its commands print what it shows.
//!
//! A `cl` fence is a warrior. From there to the end of its page it is a file named after its `.name`, in lower case.
//! Every page also has the README's warriors, `warriors/` and `tests/battles/`.
//!
//! In a `console` fence, each `$ corelife …` is run by `sh`, and must print the lines below it and no others.
//! A line of `…` stands for any lines, and `…` within a line for any text. A command must succeed unless it is shown
//! to print an error. Commands that cannot be run here, such as those that open a window, belong in an `sh` fence.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::harness::{Folder, Run};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

struct Fence {
    /// The page and line on which it opens.
    place: String,
    language: String,
    lines: Vec<String>,
}

fn fences(page: &Path) -> Vec<Fence> {
    let text = fs::read_to_string(page).unwrap();
    let mut lines = (1..).zip(text.lines());
    let mut fences = Vec::new();
    while let Some((number, line)) = lines.next() {
        let Some((indent, language)) = line.split_once("```").filter(|(indent, _)| indent.trim().is_empty()) else {
            continue;
        };
        let body = lines.by_ref().map(|(_, line)| line.strip_prefix(indent).unwrap_or(line));
        fences.push(Fence {
            place: format!("{}:{number}", page.strip_prefix(ROOT).unwrap().display()),
            language: language.into(),
            lines: body.take_while(|line| *line != "```").map(String::from).collect(),
        });
    }
    fences
}

fn files_in(folder: &str, ending: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(Path::new(ROOT).join(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|found| found == ending)).collect()
}

fn save_warrior(folder: &Folder, fence: &Fence) -> Result<(), String> {
    let source = fence.lines.join("\n") + "\n";
    let assembly = corelife::assembler::assemble(&source, "unnamed");
    let warrior = assembly.warrior.ok_or_else(|| format!("it does not assemble: {:#?}", assembly.diagnostics))?;
    folder.write(&format!("{}.cl", warrior.name.to_lowercase().replace(' ', "-")), source);
    Ok(())
}

fn run_commands(folder: &Folder, fence: &Fence) -> Result<(), String> {
    let programs = Path::new(env!("CARGO_BIN_EXE_corelife")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    for example in fence.lines.chunk_by(|_, next| !next.starts_with("$ ")) {
        let command = example[0].strip_prefix("$ ").filter(|command| command.starts_with("corelife "));
        let command = command.ok_or_else(|| format!("`{}` is not `$ corelife …`", example[0]))?;
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec 2>&1; {command}")]).current_dir(folder.path("")).env("PATH", &path);
        let run = Run::from(shell.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap());
        let shown: Vec<_> = example[1..].iter().map(String::as_str).collect();
        let is_refusal = shown.iter().any(|line| line.starts_with("error"));
        if (run.code == Some(0)) == is_refusal || !matches(&shown, &run.stdout) {
            return Err(format!("`{command}` exits with {:?} and prints:\n{}", run.code, run.stdout));
        }
    }
    Ok(())
}

fn matches(shown: &[&str], printed: &str) -> bool {
    fn lines_match(shown: &[&str], printed: &[&str]) -> bool {
        match (shown, printed) {
            ([], _) => printed.is_empty(),
            (["…", rest @ ..], _) => (0..=printed.len()).any(|skip| lines_match(rest, &printed[skip..])),
            ([line, rest @ ..], [first, others @ ..]) => line_matches(line, first) && lines_match(rest, others),
            (_, []) => false,
        }
    }
    fn line_matches(shown: &str, printed: &str) -> bool {
        let Some((head, rest)) = shown.split_once('…') else { return shown == printed };
        let Some(tail) = printed.strip_prefix(head) else { return false };
        (0..=tail.len()).filter_map(|skip| tail.get(skip..)).any(|tail| line_matches(rest.trim_start(), tail))
    }
    fn filled<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        lines.map(str::trim_end).filter(|line| !line.is_empty()).collect()
    }
    lines_match(&filled(shown.iter().copied()), &filled(printed.lines()))
}

fn mistakes_on(page: &Path, readme: &[Fence]) -> Vec<String> {
    let folder = Folder::with(&[]);
    for shelf in ["warriors", "tests/battles"] {
        fs::create_dir_all(folder.path(shelf)).unwrap();
        for warrior in files_in(shelf, "cl") {
            fs::copy(&warrior, folder.path(shelf).join(warrior.file_name().unwrap())).unwrap();
        }
    }
    let own = fences(page);
    let check = |fence: &Fence| {
        let result = match fence.language.as_str() {
            "cl" => save_warrior(&folder, fence),
            "console" => run_commands(&folder, fence),
            "" => Err("the fence names no language, so a warrior in it would go unchecked".into()),
            _ => Ok(()),
        };
        result.err().map(|mistake| format!("{}: {mistake}", fence.place))
    };
    readme.iter().filter(|fence| fence.language == "cl").chain(&own).filter_map(check).collect()
}

#[test]
fn every_warrior_assembles_and_every_command_prints_what_is_shown() {
    let readme = Path::new(ROOT).join("README.md");
    let first_warriors = fences(&readme);
    let pages = [files_in("docs", "md"), vec![readme]].concat();
    for language in ["cl", "console"] {
        assert!(pages.iter().flat_map(|page| fences(page)).any(|fence| fence.language == language));
    }
    let mistakes: Vec<_> = std::thread::scope(|scope| {
        let checks: Vec<_> = pages.iter().map(|page| scope.spawn(|| mistakes_on(page, &first_warriors))).collect();
        checks.into_iter().flat_map(|check| check.join().unwrap()).collect()
    });
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n\n"));
}

#[test]
fn only_an_ellipsis_excuses_a_difference() {
    let printed = "a 1\n\nb 2\nc 3\n";
    for shown in [&["a 1", "b 2", "c 3"][..], &["…", "c 3"], &["a…", "…", "… 3"]] {
        assert!(matches(shown, printed), "{shown:?}");
    }
    for shown in [&[][..], &["a 1", "c 3"], &["a 2", "…"], &["…", "b 2"], &["…", "c 3", "…", "a 1"], &["a…2", "…"]]
    {
        assert!(!matches(shown, printed), "{shown:?}");
    }
}

#[test]
fn the_table_of_the_built_ins_is_what_their_tournament_gives() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/strategy.md")).unwrap();
    let arguments = page.lines().find_map(|line| line.strip_prefix("corelife tournament ")).unwrap();
    let mut command = Folder::with(&[]).command(&format!("tournament {arguments} --csv"));
    let csv = Run::from(command.current_dir(ROOT).output().unwrap()).ok();
    for row in csv::Reader::from_reader(csv.as_bytes()).records().map(Result::unwrap) {
        let line = format!("| `{}` | {:.0} |", row[1].to_lowercase(), row[2].parse::<f64>().unwrap());
        assert!(page.contains(&line), "docs/strategy.md lacks {line}");
    }
    assert_eq!(csv.lines().count(), 1 + corelife::built_in_names().count());
}

#[test]
fn every_mnemonic_and_every_pattern_format_is_in_the_manual() {
    let page = |name: &str| fs::read_to_string(Path::new(ROOT).join("docs").join(name)).unwrap();
    let rules = page("rules.md");
    let life = page("life.md");
    for mnemonic in corelife::vm::Mnemonic::ALL {
        // A conditional jump is listed by its condition.
        let word = mnemonic.name().strip_prefix("jmp").filter(|condition| !condition.is_empty());
        let word = word.unwrap_or(mnemonic.name());
        assert!(rules.contains(&format!("`{word}`")) || rules.contains(&format!("`{word} ")), "{mnemonic}");
    }
    for format in corelife::life::format::Format::ALL {
        assert!(life.contains(&format!("| `.{}` |", format.endings()[0])), "{format}");
    }
}
