//! Replays the inputs that once failed under the fuzzer. Each file's name begins with its target.

mod checks;

#[test]
fn inputs_that_once_failed_pass() {
    let mut replayed = 0;
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzzed/inputs")).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        println!("{name}");
        checks::check(name.split('-').next().unwrap(), &std::fs::read(&path).unwrap());
        replayed += 1;
    }
    assert!(replayed > 0);
}
