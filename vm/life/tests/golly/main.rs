//! Agreement with Golly, on its own collection where Debian's `golly` package installs it.

mod random;

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use corelife_life::format::{self, Format};
use corelife_life::{Cells, EngineKind, LifeError, Options, Pattern, Space, Universe};

const GENERATIONS: u128 = 30;

const PATTERNS: &str = "/usr/share/golly/Patterns";

fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "lua" || ending == "py")
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).expect("Golly is installed").map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn collection() -> impl Iterator<Item = (PathBuf, Result<Pattern, format::FormatError>)> {
    files_under(Path::new(PATTERNS)).into_iter().filter(|path| !is_script(path)).map(|path| {
        let pattern = format::read(&fs::read(&path).unwrap());
        (path, pattern)
    })
}

/// The population that bgolly counts at a generation, and the pattern that it writes then.
fn bgolly(path: &Path, algorithm: &str, generation: u128, step: u128) -> (u128, Pattern) {
    let folder = tempfile::tempdir().unwrap();
    // Its macrocell files keep the position, which its RLE files do not, but QuickLife cannot write them.
    let result = folder.path().join(if matches!(algorithm, "QuickLife" | "Larger than Life") {
        "result.rle"
    } else {
        "result.mc"
    });
    let mut command = Command::new("bgolly");
    command.args([
        "-a",
        algorithm,
        "-s",
        "/usr/share/golly/Rules/",
        "-m",
        &generation.to_string(),
        "-i",
        &step.to_string(),
    ]);
    let output = command.arg("-o").arg(&result).arg(path).output().expect("bgolly is installed");
    let report = String::from_utf8_lossy(&output.stdout).replace(',', "");
    let population = report.lines().rev().find_map(|line| line.split_once(": ")?.1.trim().parse().ok());
    let population = population.unwrap_or_else(|| panic!("{}: {output:?}", path.display()));
    (population, format::read(&fs::read(result).unwrap()).unwrap())
}

/// Checks that bgolly, given the file, arrives at the very cells that we do from the pattern.
fn assert_runs_alike(path: &Path, pattern: &Pattern, generations: u128) {
    let name = format!("{}, {}", path.display(), pattern.rule_text());
    let has_marks = fs::read(path).unwrap().windows(18).any(|text| text == b"rule = LifeHistory");
    let is_larger_than_life = path.iter().any(|folder| folder == "Larger-than-Life");
    let loses_position = pattern.rule.alternates() || is_larger_than_life;
    let algorithm = if has_marks {
        "RuleLoader"
    } else if is_larger_than_life {
        "Larger than Life"
    } else if pattern.rule.alternates() {
        "QuickLife"
    } else {
        "HashLife"
    };
    let step = if pattern.generation == 0 { generations } else { 1 };
    let (population, theirs) = bgolly(path, algorithm, pattern.generation + generations, step);
    assert_eq!((pattern.rule, pattern.space), (theirs.rule, theirs.space), "{name}");
    let is_small = pattern.cells.population() < 5000;
    for engine in EngineKind::ALL.iter().copied().filter(|_| is_small).map(Some).chain([None]) {
        let mut options = Options::default();
        options.engine = engine;
        let mut universe = match Universe::new(pattern, &options) {
            Err(LifeError::WrongSpace { .. }) if engine.is_some() => continue,
            started => started.unwrap_or_else(|error| panic!("{name}: {error}")),
        };
        universe.advance(generations).unwrap_or_else(|error| panic!("{name}: {error}"));
        let is_alike = if loses_position { Cells::same_shape } else { Cells::eq };
        assert!(is_alike(&universe.cells().unwrap(), &theirs.cells), "{name}, {engine:?}");
        assert!(has_marks || universe.population() == population, "{name}, {engine:?}");
    }
}

#[test]
#[ignore = "needs Golly"]
fn its_two_state_patterns_run_as_in_bgolly() {
    let mut run = 0;
    for (path, pattern) in collection().filter_map(|(path, pattern)| Some((path, pattern.ok()?))) {
        assert_runs_alike(&path, &pattern, GENERATIONS);
        run += 1;
    }
    assert_eq!(run, 207);
}

/// The rule as the file spells it, found with no help from the reader.
fn stated_rule(path: &Path) -> String {
    let packed = fs::read(path).unwrap();
    let mut unpacked = Vec::new();
    let is_packed = flate2::read::GzDecoder::new(&*packed).read_to_end(&mut unpacked).is_ok();
    let text = String::from_utf8_lossy(if is_packed { &unpacked } else { &packed });
    let rule = text.split(['\n', '\r']).find_map(|line| {
        let in_header = line.split_once("rule = ").filter(|_| line.starts_with('x')).map(|(_, rule)| rule);
        in_header.or(line.strip_prefix("#R ")).or(line.strip_prefix("#RULE "))
    });
    rule.unwrap_or_else(|| panic!("{} has no rule", path.display())).trim().chars().take(50).collect()
}

#[test]
#[ignore = "needs Golly"]
fn its_other_files_are_refused_by_name() {
    let mut refused = 0;
    for (path, error) in collection().filter_map(|(path, pattern)| Some((path, pattern.err()?))) {
        let name = match path.extension().and_then(|extension| extension.to_str()) {
            Some("zip") => "a zip archive".into(),
            Some("mcl") if error.message().contains("of the game") => "`Rules table`".into(),
            _ => format!("`{}", stated_rule(&path)),
        };
        assert!(error.message().contains(&name), "{}: {error}", path.display());
        refused += 1;
    }
    assert!(refused > 130, "only {refused} files were refused");
}

#[test]
#[ignore = "needs Golly"]
fn none_of_its_scripts_is_taken_for_a_plain_pattern() {
    let scripts = files_under(Path::new(PATTERNS)).into_iter().filter(|path| is_script(path));
    let readings = scripts.filter_map(|path| format::read_with(&fs::read(path).unwrap(), &Default::default()).ok());
    let warnings: Vec<_> = readings.map(|reading| reading.warnings).collect();
    assert!(!warnings.is_empty() && warnings.iter().all(|own| !own.is_empty()), "{warnings:?}");
}

#[test]
#[ignore = "needs Golly"]
fn bgolly_reads_what_we_write() {
    let folder = tempfile::tempdir().unwrap();
    let is_small = |pattern: &Pattern| pattern.cells.population() < 300 || pattern.space != Space::PLANE;
    let mut written = 0;
    for (source, pattern) in collection().filter_map(|(path, pattern)| Some((path, pattern.ok().filter(is_small)?))) {
        for (index, format) in Format::ALL.iter().copied().enumerate() {
            // Golly runs a rule that alternates only in QuickLife, which reads no macrocell.
            if format == Format::Macrocell && pattern.rule.alternates() {
                continue;
            }
            let mut bytes = Vec::new();
            if let Err(error) = format::write(&pattern, format, &mut bytes) {
                assert_eq!(format, Format::Cells, "{}: {error}", source.display());
                continue;
            }
            let path = folder.path().join(source.file_name().unwrap()).with_extension(index.to_string());
            fs::write(&path, bytes).unwrap();
            let mut expected = pattern.clone();
            if !format.keeps_generation() {
                expected.generation = 0;
            }
            if let Some(bounds) = pattern.cells.bounds().filter(|_| !format.keeps_position()) {
                expected.cells = pattern.cells.translated(-bounds.left, -bounds.top).unwrap();
            }
            assert_runs_alike(&path, &expected, GENERATIONS);
            written += 1;
        }
    }
    assert!(written > 100, "only {written} files were written");
}
