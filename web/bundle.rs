//! Puts the workbench into one file: `bundle LIBRARY.wasm PAGE.html`.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use base64::Engine;
use wasm_bindgen_cli_support::Bindgen;

/// Each after those that it imports. They end up in one scope, so their top-level names must differ.
const MODULES: [&str; 11] =
    ["dom", "library", "work", "board", "findings", "analysis", "editor", "marker", "rules", "files", "main"];

fn source(name: &str) -> Result<String> {
    Ok(fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name))?)
}

fn script() -> Result<String> {
    let modules: Vec<String> = MODULES.iter().map(|name| source(&format!("page/{name}.js"))).collect::<Result<_>>()?;
    let lines = modules.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    Ok(lines.map(|line| line.trim_start_matches("export ")).collect::<Vec<_>>().join("\n"))
}

fn main() -> Result<()> {
    let [_, library, page] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: bundle LIBRARY.wasm PAGE.html")
    };
    let mut bindgen = Bindgen::new();
    let mut bound = bindgen.input_path(library).no_modules(true)?.remove_name_section(true).generate_output()?;
    let parts = [
        ("/* style */", source("../src/html/base.css")? + &source("page/style.css")?),
        ("/* examples */", source("page/examples.json")?.replace('<', "\\u003c")),
        ("/* worker */", format!("{}\n{}", bound.js(), source("page/worker.js")?)),
        ("/* script */", script()?),
        ("/* library */", base64::engine::general_purpose::STANDARD.encode(bound.wasm_mut().emit_wasm())),
    ];
    let html = parts.iter().fold(source("page/index.html")?, |html, (place, part)| html.replacen(place, part, 1));
    Path::new(page).parent().map(fs::create_dir_all).transpose()?;
    Ok(fs::write(page, html)?)
}
