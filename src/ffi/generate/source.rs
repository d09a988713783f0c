//! Reads the files of `src/ffi`.

use std::fs::read_to_string;

use syn::{Attribute, Expr, ExprLit, Item, Lit};

use super::Result;

/// A file of `src/ffi`.
pub struct Module {
    pub name: String,
    /// The lines of its module comment. In a header, the first is the title and the rest the introduction.
    pub comment: Vec<String>,
    pub items: Vec<Item>,
}

impl Module {
    /// The C names that it defines, in order.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.items.iter().filter_map(c_name)
    }

    pub fn exports_a_function(&self) -> bool {
        self.items.iter().any(|item| matches!(item, Item::Fn(_)) && c_name(item).is_some())
    }
}

pub fn is_c_name(word: &str) -> bool {
    word.starts_with("hfc_") || word.starts_with("HFC_")
}

pub fn c_name(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Struct(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string()).filter(|name| is_c_name(name))
}

/// The lines of a doc comment, each with the space that follows its slashes.
pub fn comment(attributes: &[Attribute]) -> Vec<String> {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) if attribute.path().is_ident("doc") => Some(text.value()),
        _ => None,
    };
    attributes.iter().filter_map(line).collect()
}

fn parse(name: &str) -> Result<Module> {
    let path = format!("src/ffi/{name}.rs");
    let file = syn::parse_file(&read_to_string(&path)?).map_err(|error| format!("cannot parse {path}: {error}"))?;
    Ok(Module { name: name.to_owned(), comment: comment(&file.attrs), items: file.items })
}

/// The modules in the order of their `mod` lines.
pub fn read_modules() -> Result<Vec<Module>> {
    let read = |item: &Item| if let Item::Mod(module) = item { Some(parse(&module.ident.to_string())) } else { None };
    parse("mod")?.items.iter().filter_map(read).collect()
}
