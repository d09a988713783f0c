//! Generates two files from `src/ffi` into `OUT_DIR`: the C header, which `make header` copies to `include/`, and the
//! list of rows and handles that `src/ffi/exported_types.rs` includes.

use std::collections::HashMap;
use std::env::var;
use std::error::Error;
use std::fs::{read_to_string, write};
use std::path::Path;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A file of `src/ffi`.
struct Module {
    name: String,
    /// The lines of its module comment. In the header, the first is a section's title and the rest its introduction.
    comment: Vec<String>,
    /// The C names that it defines, in order.
    names: Vec<String>,
}

/// Each C name's declaration with its comment, as cbindgen wrote it.
type Declarations = HashMap<String, String>;

fn c_names(code: &str) -> impl DoubleEndedIterator<Item = &str> {
    code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| word.starts_with("hfc_") || word.starts_with("HFC_"))
}

fn code_lines(declaration: &str) -> impl Iterator<Item = &str> {
    declaration.lines().filter(|line| !line.trim_start().starts_with("//"))
}

/// The modules in the order of their `mod` lines.
fn read_modules() -> Result<Vec<Module>> {
    let read = |name: &str| {
        let source = read_to_string(format!("src/ffi/{name}.rs"))?;
        let comment = source.lines().map_while(|line| line.strip_prefix("//!"));
        let items = source.lines().filter(|line| line.starts_with("pub "));
        let heads = items.filter_map(|line| line.split([':', '=', '(']).next());
        Ok(Module {
            name: name.to_owned(),
            comment: comment.map(str::to_owned).collect(),
            names: heads.flat_map(c_names).map(str::to_owned).collect(),
        })
    };
    let root = read_to_string("src/ffi/mod.rs")?;
    root.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).map(read).collect()
}

fn run_cbindgen() -> Result<Declarations> {
    let config = cbindgen::Config::from_file("cbindgen.toml")?;
    let mut text = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src("src/ffi/mod.rs").generate()?.write(&mut text);
    let named = |declaration: &str| {
        let code = code_lines(declaration).collect::<String>();
        // The name is the last one before a function's parameters, or the last of all.
        let head = if code.contains("(*") { code.split(')').next()? } else { code.split('(').next()? };
        Some((c_names(head).next_back()?.to_owned(), declaration.trim().to_owned()))
    };
    Ok(String::from_utf8(text)?.split("\n\n").filter_map(named).collect())
}

/// Moves a declaration into `header`: after the types that it needs, and followed by its constants.
fn declare(name: &str, modules: &[Module], pending: &mut Declarations, header: &mut String) {
    let Some(declaration) = pending.remove(name) else { return };
    for needed in code_lines(&declaration).flat_map(c_names) {
        declare(needed, modules, pending, header);
    }
    *header += &format!("\n{declaration}\n");
    let later = modules.iter().flat_map(|module| &module.names).skip_while(|other| *other != name).skip(1);
    for constant in later.take_while(|other| other.starts_with("HFC_")) {
        header.extend(pending.remove(constant).map(|text| text + "\n"));
    }
}

/// The header has a section for each module that exports a function. Other modules' types appear where first needed.
fn header(modules: &[Module], mut pending: Declarations) -> Result<String> {
    let is_function = |name: &String| pending.get(name).is_some_and(|text| text.contains(&format!("{name}(")));
    let sections: Vec<_> = modules.iter().filter(|module| module.names.iter().any(is_function)).collect();
    let (mut contents, mut body, rule) = (Vec::new(), String::new(), "=".repeat(117));
    for (module, number) in sections.into_iter().zip(1..) {
        let (title, introduction) = module.comment.split_first().ok_or(format!("{} has no comment", module.name))?;
        let title = title.trim_end_matches('.');
        contents.push(format!(" *   {number:2}.{title}"));
        body += &format!("\n/* {rule}\n * {number}.{title}\n");
        body.extend(introduction.iter().map(|line| format!(" *{line}\n")));
        body += &format!(" * {} */\n", &rule[3..]);
        module.names.iter().for_each(|name| declare(name, modules, &mut pending, &mut body));
    }
    if !pending.is_empty() {
        return Err(format!("no section of the header has a place for {:?}", pending.keys()).into());
    }
    let mut text = read_to_string("src/ffi/hfcache.h.in")?.replace("\r\n", "\n");
    for part in ["VERSION", "VERSION_MAJOR", "VERSION_MINOR", "VERSION_PATCH"] {
        text = text.replace(&format!("@{part}@"), &var(format!("CARGO_PKG_{part}"))?);
    }
    Ok(text.replace("@CONTENTS@", &contents.join("\n")).replace("@SECTIONS@", body.trim()))
}

/// A `handle!` line for each opaque struct, and a `row!` line for each struct with fields.
fn exported_types(modules: &[Module], declarations: &Declarations) -> String {
    let line = |module: &Module, name: &String| {
        let code: Vec<_> = code_lines(declarations.get(name)?).collect();
        let path = format!("super::{}::{name}", module.name);
        match &code[..] {
            ["typedef struct {", fields @ .., _] => {
                let fields = fields.iter().filter_map(|field| field.trim_end_matches(';').rsplit([' ', '*']).next());
                Some(format!("row!({path}, {});\n", fields.collect::<Vec<_>>().join(", ")))
            }
            [only] if only.starts_with("typedef struct") => Some(format!("handle!({path});\n")),
            _ => None,
        }
    };
    modules.iter().flat_map(|module| module.names.iter().filter_map(move |name| line(module, name))).collect()
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=src/ffi");
    println!("cargo::rerun-if-changed=cbindgen.toml");

    let (modules, declarations, out) = (read_modules()?, run_cbindgen()?, var("OUT_DIR")?);
    write(Path::new(&out).join("exported_types.rs"), exported_types(&modules, &declarations))?;
    write(Path::new(&out).join("hfcache.h"), header(&modules, declarations)?)?;

    if var("CARGO_CFG_TARGET_OS")? == "linux" {
        // A host's thread may end after `dlclose`, and then runs the destructors that Rust left on it.
        println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
    }
    Ok(())
}
