//! Has cbindgen write each C declaration, from the ABI's items with their aliases resolved.

use std::collections::HashMap;
use std::path::Path;

use quote::ToTokens;
use syn::fold::{self, Fold};
use syn::{Fields, Item, ItemFn, ItemType, Type, parse_quote};

use super::Result;
use super::description::{is_row, parameters, parts, result};
use super::source::{Module, c_name, comment, is_c_name};

/// Each C name's declaration with its comment.
pub type Declarations = HashMap<String, String>;

pub fn c_names(code: &str) -> impl DoubleEndedIterator<Item = &str> {
    code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| is_c_name(word))
}

pub fn code_lines(declaration: &str) -> impl Iterator<Item = &str> {
    declaration.lines().filter(|line| !line.trim_start().starts_with("//"))
}

/// Replaces the aliases of `types.rs` with what they stand for.
struct Resolver<'a> {
    aliases: &'a HashMap<String, &'a ItemType>,
    /// The arguments of the alias that is being replaced.
    arguments: HashMap<String, Type>,
}

impl Fold for Resolver<'_> {
    fn fold_type(&mut self, kind: Type) -> Type {
        let Some((name, arguments)) = parts(&kind) else { return fold::fold_type(self, kind) };
        if name == "Tagged" {
            return self.fold_type(arguments[0].clone());
        }
        if let Some(argument) = self.arguments.get(&name) {
            return argument.clone();
        }
        let Some(alias) = self.aliases.get(&name) else { return fold::fold_type(self, kind) };
        let names = alias.generics.type_params().map(|parameter| parameter.ident.to_string());
        let arguments = names.zip(arguments.into_iter().map(|argument| self.fold_type(argument.clone()))).collect();
        Resolver { aliases: self.aliases, arguments }.fold_type((*alias.ty).clone())
    }
}

/// What a parameter's or a result's type says about ownership.
fn ownership(name: Option<&str>, kind: &Type) -> Option<String> {
    let (alias, arguments) = parts(kind)?;
    let inner = arguments.first()?;
    let handle = parts(inner)?.0;
    match (alias.as_str(), name) {
        ("Holding", _) => ownership(name, inner),
        ("Owned", None) => Some(format!(" Never NULL. Free it with `{handle}_free`.")),
        ("Out" | "OutIfFound", Some(name)) => Some(format!(" Free `*{name}` with `{handle}_free`.")),
        ("OutIfWanted", Some(name)) => {
            Some(format!(" `{name}` may be NULL. If not, free `*{name}` with `{handle}_free`."))
        }
        ("OutValue", Some(name)) => Some(format!(" `{name}` may be NULL.")),
        _ => None,
    }
}

fn bare_function(mut function: ItemFn) -> ItemFn {
    let mut notes: Vec<_> = parameters(&function.sig).filter_map(|(name, kind)| ownership(Some(&name), kind)).collect();
    notes.extend(result(&function.sig).and_then(|kind| ownership(None, kind)));
    let first_paragraph = comment(&function.attrs).iter().take_while(|line| !line.is_empty()).count();
    function.attrs.splice(first_paragraph..first_paragraph, notes.iter().map(|note| parse_quote!(#[doc = #note])));
    function.block.stmts.clear();
    function
}

/// The ABI's items alone, as plain Rust.
fn plain_source(modules: &[Module]) -> String {
    let vocabulary =
        modules.iter().filter(|module| ["types", "call"].contains(&&*module.name)).flat_map(|module| &module.items);
    let aliases = vocabulary.filter_map(|item| match item {
        Item::Type(alias) => Some((alias.ident.to_string(), alias)),
        _ => None,
    });
    let mut resolver = Resolver { aliases: &aliases.collect(), arguments: HashMap::new() };
    let items = modules.iter().flat_map(|module| &module.items).filter(|item| c_name(item).is_some());
    let plain = items.cloned().map(|item| match item {
        Item::Fn(function) => Item::Fn(bare_function(function)),
        Item::Struct(handle) if !is_row(&handle) => Item::Struct(syn::ItemStruct { fields: Fields::Unit, ..handle }),
        other => other,
    });
    plain.map(|item| resolver.fold_item(item).into_token_stream().to_string() + "\n").collect()
}

pub fn run_cbindgen(modules: &[Module], out: &Path) -> Result<Declarations> {
    let (config, source) = (cbindgen::Config::from_file("cbindgen.toml")?, out.join("plain.rs"));
    std::fs::write(&source, plain_source(modules))?;
    let mut text = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(source).generate()?.write(&mut text);
    let named = |declaration: &str| {
        let code = code_lines(declaration).collect::<String>();
        // The name is the last one before a function's parameters, or the last of all.
        let head = if code.contains("(*") { code.split(')').next()? } else { code.split('(').next()? };
        Some((c_names(head).next_back()?.to_owned(), declaration.trim().to_owned()))
    };
    Ok(String::from_utf8(text)?.split("\n\n").filter_map(named).collect())
}
