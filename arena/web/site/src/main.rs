//! Builds the site in `target/web`. It needs the `wasm32-unknown-unknown` target and mdBook.

mod folders;
mod fonts;
mod manual;
mod offline;
mod page;
mod run_links;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

const TARGET: &str = "wasm32-unknown-unknown";
/// Every browser since 2023 has SIMD. The stack is as large as a desktop's, for deeply nested source.
const RUST_FLAGS: &str = r#"["-Ctarget-feature=+simd128", "-Clink-arg=-zstack-size=8388608"]"#;

fn main() -> Result<()> {
    ensure!(std::env::args().len() == 1, "this command takes no arguments: it builds the site in target/web");
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).expect("this crate is arena/web/site");
    let site = root.join("target/web");
    let book = root.join("target/manual");

    // The manual comes first, so that a missing mdBook costs no long build.
    manual::write_book(root, &book)?;
    run(Command::new("mdbook").arg("build").arg(&book)).context("install mdBook with `cargo install mdbook`")?;

    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root).args(["build", "--locked", "--package=corelife-web", "--profile=wasm", "--target", TARGET]);
    cargo.args(["--target-dir=target", "--config", &format!("target.{TARGET}.rustflags={RUST_FLAGS}")]);
    run(&mut cargo).with_context(|| format!("if the target is missing, add it with `rustup target add {TARGET}`"))?;
    let mut program = folders::read(&root.join(format!("target/{TARGET}/wasm/corelife_web.wasm")))?;
    let source = ["arena/window/src", "arena/studio/src"].map(|folder| folders::read_all_text(&root.join(folder)));
    fonts::trim(&mut program, &source.into_iter().collect::<Result<String>>()?)?;

    folders::make_empty(&site)?;
    page::write(&root.join("arena/web/page"), &program, &site)?;
    offline::write(&root.join("arena/web/page"), &site)?;
    folders::copy(&book.join("book"), &site.join("manual"))?;
    println!("The site is in {}. To try it: python3 -m http.server --bind localhost -d target/web", site.display());
    Ok(())
}

fn run(command: &mut Command) -> Result<()> {
    let name = command.get_program().to_string_lossy().into_owned();
    let status = command.status().with_context(|| format!("cannot run {name}"))?;
    ensure!(status.success(), "{name} failed");
    Ok(())
}
