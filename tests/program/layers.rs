//! Imports point down only, so no two folders can form a cycle.

use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, Macro, UseTree, Visibility};

use crate::run::root;

/// From the bottom up. Code may use its own folder, and those of lower layers.
const LAYERS: [&[&str]; 9] = [
    &["work", "text"],
    &["html", "milp", "exact_cover", "puzzle"],
    &["engines"],
    &["formats", "cover"],
    &["draw"],
    &["setting"],
    &["teach"],
    &["sudoku", "fifteen"],
    &["cli"],
];

/// What a folder may not use, though it lies no higher.
const APART: [(&str, &[&str]); 4] = [
    // Witnesses that shared code would prove nothing by agreeing.
    ("engines/ilp", &["engines/cover"]),
    ("engines/cover", &["engines/ilp"]),
    ("engines/verify", &["engines/ilp", "engines/cover", "puzzle/primitive", "puzzle/marking/Lowering"]),
    ("fifteen", &["puzzle", "engines", "formats", "draw", "setting", "teach", "sudoku"]),
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// Collects the paths that a file uses, each from the crate's root, as in `puzzle/grid/Cell`.
struct Imports {
    module: PathBuf,
    found: Vec<PathBuf>,
}

impl Imports {
    fn note(&mut self, names: impl IntoIterator<Item = String>) {
        let mut path = self.module.clone();
        for name in names {
            match name.as_str() {
                "crate" => path.clear(),
                "super" => _ = path.pop(),
                "self" => {}
                _ => path.push(name),
            }
        }
        self.found.push(path);
    }
}

/// `a::{b, c}` holds the paths `a::b` and `a::c`.
fn paths_in(tree: &UseTree) -> Vec<Vec<String>> {
    match tree {
        UseTree::Path(path) => {
            paths_in(&path.tree).into_iter().map(|rest| [vec![path.ident.to_string()], rest].concat()).collect()
        }
        UseTree::Name(name) => vec![vec![name.ident.to_string()]],
        UseTree::Rename(rename) => vec![vec![rename.ident.to_string()]],
        UseTree::Glob(_) => vec![vec!["*".into()]],
        UseTree::Group(group) => group.items.iter().flat_map(paths_in).collect(),
    }
}

impl Visit<'_> for Imports {
    fn visit_item_use(&mut self, item: &ItemUse) {
        for path in paths_in(&item.tree) {
            self.note(path);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.note(path.segments.iter().map(|segment| segment.ident.to_string()));
        visit::visit_path(self, path);
    }

    /// A macro's arguments have no fixed syntax, so they are searched as text.
    fn visit_macro(&mut self, call: &Macro) {
        let text = call.tokens.to_string().replace(" :: ", "::");
        for word in text.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)) {
            self.note(word.split("::").map(String::from));
        }
        self.visit_path(&call.path);
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.ident != "tests" {
            self.module.push(item.ident.to_string());
            visit::visit_item_mod(self, item);
            self.module.pop();
        }
    }

    /// `pub(super)` uses nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}
}

/// The layer and the folder that a path under `src` lies in.
fn place(path: &Path) -> Option<(usize, &'static str)> {
    let folders =
        LAYERS.iter().enumerate().flat_map(|(layer, folders)| folders.iter().map(move |&folder| (layer, folder)));
    folders.into_iter().find(|(_, folder)| path.starts_with(folder))
}

fn is_allowed(file: &Path, used: &Path) -> bool {
    // A glob may bring in anything beside it.
    let reaches =
        |part: &&str| used.starts_with(part) || (used.ends_with("*") && used.parent() == Path::new(part).parent());
    if APART.iter().any(|(folder, parts)| file.starts_with(folder) && parts.iter().any(reaches)) {
        return false;
    }
    let Some((layer, folder)) = place(file) else { return true };
    place(used).is_none_or(|(used_layer, used_folder)| used_folder == folder || used_layer < layer)
}

/// What a file, named from `src` on, uses though it may not.
fn forbidden_imports(file: &Path, text: &str) -> Vec<PathBuf> {
    let module = if file.ends_with("mod.rs") { file.parent().unwrap().into() } else { file.with_extension("") };
    let mut imports = Imports { module, found: Vec::new() };
    imports.visit_file(&syn::parse_file(text).unwrap());
    imports.found.into_iter().filter(|used| !is_allowed(file, used)).collect()
}

#[test]
fn imports_point_down() {
    let src = root().join("src");
    let mut files = sources(&src);
    files.retain(|file| file.extension() == Some("rs".as_ref()) && !file.to_string_lossy().ends_with("tests.rs"));
    assert!(files.len() > 100);
    for file in files {
        let name = file.strip_prefix(&src).unwrap();
        let forbidden = forbidden_imports(name, &fs::read_to_string(&file).unwrap());
        assert!(forbidden.is_empty(), "{name:?} uses {forbidden:?}");
    }
}

#[test]
fn a_forbidden_import_is_seen_however_it_is_written() {
    for (file, text, used) in [
        ("milp/row.rs", "use crate::puzzle::Grid;", "puzzle/Grid"),
        ("milp/row.rs", "use crate::{text::fault, cli as program};", "cli"),
        ("milp/row.rs", "fn f() { println!(\"{}\", crate::draw::WIDTH) }", "draw/WIDTH"),
        ("engines/ilp/model.rs", "use crate::engines::{cover, verify};", "engines/cover"),
        ("engines/ilp/model.rs", "use super::super::cover::solve;", "engines/cover/solve"),
        ("engines/ilp/model.rs", "use crate::engines::*;", "engines/*"),
        ("engines/cover/mod.rs", "fn f() { super::ilp::solve() }", "engines/ilp/solve"),
        ("engines/cover/mod.rs", "mod inner { use super::super::ilp; }", "engines/ilp"),
        ("engines/verify/mod.rs", "use crate::puzzle::{Grid, primitive::Linear};", "puzzle/primitive/Linear"),
        ("fifteen/board.rs", "use crate::puzzle::Grid;", "puzzle/Grid"),
        ("fifteen/board.rs", "fn f(_: Vec<crate::formats::Format>) {}", "formats/Format"),
    ] {
        assert_eq!(forbidden_imports(Path::new(file), text), [Path::new(used)], "{text}");
    }
}
