//! The page, as separate files and as the single one that `battle --html` fills in.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::folders;

pub fn write(source: &Path, program: &[u8], site: &Path) -> Result<()> {
    let size = format!("data-program-bytes=\"{}\"", program.len());
    let index = replace(&folders::read_text(&source.join("index.html"))?, "data-program-bytes=\"\"", &size)?;
    let style = folders::read_text(&source.join("page.css"))?;
    let mut imports = Vec::new();
    for name in folders::names(&source.join("js"))?.iter().filter(|name| name.ends_with(".js")) {
        let script = folders::read_text(&source.join("js").join(name))?;
        folders::write(&site.join("js").join(name), &script)?;
        // A script in a data address has no folder, so it must ask for the others by their bare names.
        let script = if name == "worker.js" {
            // A worker has no import map either.
            replace(&script, "./program.js", &data_address(&folders::read_text(&source.join("js/program.js"))?))?
        } else {
            script.replace("from \"./", "from \"").replace("resolve(\"./", "resolve(\"")
        };
        imports.push(format!("\"{name}\": \"{}\"", data_address(&script)));
    }

    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(program)?;
    let scripts = format!(
        "<script type=\"importmap\">{{\"imports\": {{{}}}}}</script>\n\
         <script type=\"text/plain\" id=\"packed-program\">{}</script>\n\
         <script type=\"module\">import \"main.js\";</script>",
        imports.join(",\n"),
        STANDARD.encode(gzip.finish()?),
    );
    let styled = replace(&index, r#"<link rel="stylesheet" href="page.css">"#, &format!("<style>{style}</style>"))?;
    let styled = replace(&styled, "<link rel=\"manifest\" href=\"manifest.json\">\n", "")?;
    let styled = replace(&styled, "<link rel=\"apple-touch-icon\" href=\"icon-192.png\">\n", "")?;
    let standalone = replace(&styled, r#"<script type="module" src="js/main.js"></script>"#, &scripts)?;

    folders::write(&site.join("standalone.html"), standalone)?;
    folders::write(&site.join("index.html"), index)?;
    folders::write(&site.join("page.css"), style)?;
    folders::write(&site.join("corelife.wasm"), program)?;
    folders::copy(&source.join("hill.json"), &site.join("hill.json"))
}

fn data_address(script: &str) -> String {
    format!("data:text/javascript;base64,{}", STANDARD.encode(script))
}

pub fn replace(html: &str, old: &str, new: &str) -> Result<String> {
    ensure!(html.contains(old), "the page no longer has {old}");
    Ok(html.replacen(old, new, 1))
}
