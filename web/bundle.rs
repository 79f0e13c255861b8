//! Puts the workbench into one file: `bundle LIBRARY.wasm HIGHS PAGE.html`.
//!
//! `HIGHS` is the folder of npm's package. The licence notices are taken from `NOTICES.txt` beside the page.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use wasm_bindgen_cli_support::Bindgen;

fn source(name: &str) -> Result<String> {
    Ok(fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name))?)
}

/// A module with those that it imports, as one script.
fn script(module: &str, format: &str) -> Result<String> {
    let mut esbuild = Command::new("esbuild");
    esbuild.current_dir(env!("CARGO_MANIFEST_DIR"));
    esbuild.args([module, "--bundle", &format!("--format={format}"), "--charset=utf8"]);
    let output = esbuild.output().context("can't run esbuild; `scripts/setup web` installs it")?;
    ensure!(output.status.success(), "esbuild failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("can't read {}; `make web` puts it there", path.display()))
}

fn packed(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 7))
}

fn main() -> Result<()> {
    let [_, library, highs, page] = &std::env::args().map(PathBuf::from).collect::<Vec<_>>()[..] else {
        bail!("usage: bundle LIBRARY.wasm HIGHS PAGE.html")
    };
    let mut bindgen = Bindgen::new();
    let mut bound = bindgen.input_path(library).no_modules(true)?.remove_name_section(true).generate_output()?;
    let modules = [bound.wasm_mut().emit_wasm(), read(&highs.join("build/highs.wasm"))?];
    let highs_script = String::from_utf8(read(&highs.join("build/highs.js"))?)?;
    let notices = String::from_utf8(read(&page.with_file_name("NOTICES.txt"))?)?;
    let parts = [
        ("/* style */", source("../src/html/base.css")? + &source("page/style.css")?),
        ("/* examples */", source("page/examples.json")?.replace('<', "\\u003c")),
        ("/* worker */", [bound.js(), &highs_script, &script("page/worker.js", "iife")?].join("\n")),
        ("/* script */", script("page/main.js", "esm")?),
        ("/* notices */", notices.replace('&', "&amp;").replace('<', "&lt;")),
        ("/* library */", modules.map(|module| packed(&module)).join(" ")),
    ];
    let mut html = source("page/index.html")?;
    for (place, part) in parts {
        ensure!(html.contains(place), "index.html has no {place}");
        html = html.replacen(place, &part, 1);
    }
    Ok(fs::write(page, html)?)
}
