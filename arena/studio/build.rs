//! Lists the files in `lessons/`, so that adding a lesson takes no code.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=lessons");
    let mut files = fs::read_dir("lessons")?.map(|file| Ok(file?.file_name())).collect::<io::Result<Vec<_>>>()?;
    files.sort();
    let mut rows = String::new();
    for file in files.iter().filter_map(|file| file.to_str()) {
        // The number before the name gives the order.
        if let Some((_, name)) = file.strip_suffix(".lesson").and_then(|stem| stem.split_once('-')) {
            rows += &format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/lessons/{file}\"))),\n");
        }
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    fs::write(folder.join("lessons.rs"), format!("&[\n{rows}]"))
}
