//! Describes the ABI as JSON, with each type as it is written. `bindings/generate/model.py` gives the types a meaning.

use quote::ToTokens;
use serde_json::{Value, json};
use syn::{FnArg, GenericArgument, Item, ItemStruct, Pat, PathArguments, ReturnType, Signature, Type};

use super::source::{Module, c_name, comment};

/// The name and the arguments of a type such as `Out<hfc_plan>`.
pub fn parts(kind: &Type) -> Option<(String, Vec<&Type>)> {
    let Type::Path(path) = kind else { return None };
    let last = path.path.segments.last()?;
    let mut arguments = Vec::new();
    if let PathArguments::AngleBracketed(list) = &last.arguments {
        arguments.extend(list.args.iter().filter_map(|argument| match argument {
            GenericArgument::Type(kind) => Some(kind),
            _ => None,
        }));
    }
    Some((last.ident.to_string(), arguments))
}

pub fn parameters(signature: &Signature) -> impl Iterator<Item = (String, &Type)> {
    signature.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(typed) if let Pat::Ident(name) = &*typed.pat => Some((name.ident.to_string(), &*typed.ty)),
        _ => None,
    })
}

pub fn result(signature: &Signature) -> Option<&Type> {
    if let ReturnType::Type(_, kind) = &signature.output { Some(kind) } else { None }
}

pub fn is_row(item: &ItemStruct) -> bool {
    item.attrs.iter().any(|attribute| attribute.path().is_ident("repr"))
}

/// A list of the type's name and its arguments.
fn describe_type(kind: &Type) -> Value {
    let (name, arguments) = match kind {
        Type::Reference(to) => (if to.mutability.is_some() { "&mut" } else { "&" }.to_owned(), vec![&*to.elem]),
        Type::Ptr(to) => ("*".to_owned(), vec![&*to.elem]),
        _ => parts(kind).unwrap_or_default(),
    };
    [name.into()].into_iter().chain(arguments.into_iter().map(describe_type)).collect::<Vec<Value>>().into()
}

fn describe_item(item: &Item) -> Option<Value> {
    if let Item::Impl(item) = item {
        let path = &item.trait_.as_ref()?.1.segments;
        let name = parts(&item.self_ty)?.0;
        return (path[0].ident == "kind")
            .then(|| json!({"is": "kind", "name": name, "kind": path[1].ident.to_string()}));
    }
    let (mut described, attributes) = match item {
        Item::Const(item) => {
            let value = item.expr.to_token_stream().to_string();
            (json!({"is": "constant", "type": describe_type(&item.ty), "value": value}), &item.attrs)
        }
        Item::Type(item) => (json!({"is": "alias", "type": describe_type(&item.ty)}), &item.attrs),
        Item::Struct(item) if is_row(item) => {
            let field = |field: &syn::Field| {
                let name = field.ident.as_ref().map(ToString::to_string);
                json!({"name": name, "type": describe_type(&field.ty), "comment": comment(&field.attrs)})
            };
            (json!({"is": "row", "fields": item.fields.iter().map(field).collect::<Value>()}), &item.attrs)
        }
        Item::Struct(item) => (json!({"is": "handle"}), &item.attrs),
        Item::Fn(item) => {
            let parameter = |(name, kind)| json!({"name": name, "type": describe_type(kind)});
            let (parameters, result) = (parameters(&item.sig).map(parameter), result(&item.sig).map(describe_type));
            (json!({"is": "function", "parameters": parameters.collect::<Value>(), "result": result}), &item.attrs)
        }
        _ => return None,
    };
    described["name"] = c_name(item)?.into();
    described["comment"] = comment(attributes).into();
    Some(described)
}

pub fn describe(modules: &[Module]) -> String {
    modules.iter().flat_map(|module| &module.items).filter_map(describe_item).collect::<Value>().to_string()
}

/// A `handle!` line for each opaque struct, and a `row!` line for each struct with fields.
pub fn exported_types(modules: &[Module]) -> String {
    let line = |module: &Module, item: &Item| {
        let (path, Item::Struct(item)) = (format!("super::{}::{}", module.name, c_name(item)?), item) else {
            return None;
        };
        let fields: Vec<_> = item.fields.iter().filter_map(|field| Some(field.ident.as_ref()?.to_string())).collect();
        Some(if is_row(item) {
            format!("row!({path}, {});\n", fields.join(", "))
        } else {
            format!("handle!({path});\n")
        })
    };
    modules.iter().flat_map(|module| module.items.iter().filter_map(move |item| line(module, item))).collect()
}
