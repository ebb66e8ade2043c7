//! Golden battles. Each file under `fixtures/` is a test: settings and source, then the field before, what happened,
//! and the field after.
//!
//! To add one, write it down to its last warrior and run `CORELIFE_BLESS=1 cargo test --test golden`, which writes
//! the rest. Check what it wrote against the rules. `fixtures/README.md` explains the notation.

mod coverage;
mod fixture;
mod report;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use fixture::Fixture;
use libtest_mimic::{Arguments, Failed, Trial};

const BLESS: &str = "CORELIFE_BLESS";

fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden/fixtures");
    let paths = fixture_paths(&root);
    let bless = std::env::var(BLESS).is_ok_and(|value| value == "1");
    let mut trials = Vec::new();
    for path in paths.clone() {
        let name = path.strip_prefix(&root).unwrap().with_extension("").to_string_lossy().replace(['/', '\\'], "::");
        trials.push(Trial::test(name, move || check_file(&path, bless)));
    }
    trials.push(Trial::test("the_fixtures_cover_the_rules", move || coverage::check(&paths)));
    trials.push(Trial::test("a_malformed_fixture_fails", a_malformed_fixture_fails));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// Every file in every folder of `root`, whatever its name, so that none is passed over.
fn fixture_paths(root: &Path) -> Vec<PathBuf> {
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = entries(root).filter(|path| path.is_dir()).flat_map(|folder| entries(&folder)).collect();
    paths.sort();
    paths
}

fn check_file(path: &Path, bless: bool) -> Result<(), Failed> {
    let text = fs::read_to_string(path)?.replace("\r\n", "\n");
    if !bless {
        return check(&text).map_err(|error| format!("{}: {error}", path.display()).into());
    }
    let mut file = tempfile::NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR"))?;
    file.write_all(completed(&text)?.as_bytes())?;
    file.persist(path)?;
    Ok(())
}

/// A fixture's text as it should be.
fn completed(text: &str) -> Result<String, String> {
    let input = fixture::input_of(text);
    Ok(format!("{}\n\n{}", input.trim_end(), report::of(Fixture::parse(input)?.battle()?)))
}

fn check(text: &str) -> Result<(), String> {
    let actual = completed(text)?;
    if text == actual {
        return Ok(());
    }
    let line = 1 + text.lines().zip(actual.lines()).take_while(|(expected, actual)| expected == actual).count();
    Err(format!("line {line} differs. If the rules agree with this, run with {BLESS}=1:\n\n{actual}"))
}

fn a_malformed_fixture_fails() -> Result<(), Failed> {
    let input = "== settings\nticks 1\n\n== warrior at 0,0\nnop -> E\n";
    let good = completed(input)?;
    check(&good)?;
    let spoilt = [
        input.to_owned(),
        format!("{good}more\n"),
        good.replace("== after", "== afterwards"),
        good.replace("area 144", "area 145"),
        good.replace("ticks 1", "tocks 1"),
        good.replace("ticks 1", "ticks one"),
        good.replace("at 0,0", "at 0"),
        good.replace("\nnop", "\nnope"),
    ];
    match spoilt.iter().find(|text| check(text).is_ok()) {
        Some(text) => Err(format!("this passed:\n{text}").into()),
        None => Ok(()),
    }
}
