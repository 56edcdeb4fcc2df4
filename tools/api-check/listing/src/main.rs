//! `morris-api-listing RELEASED CURRENT` reads two of rustdoc's JSON files, and fails with a list of
//! whatever the first promises and the second does not.

use std::collections::BTreeSet;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;
use rustdoc_types::{Attribute, Crate, Id, Item, ItemEnum, StructKind, Variant, VariantKind};

/// Traits that only the compiler can name.
const UNSTABLE_TRAITS: [&str; 2] = ["marker::Freeze for", "marker::UnsafeUnpin for"];

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [released, current] = arguments.as_slice() else {
        bail!("usage: morris-api-listing RELEASED CURRENT")
    };
    let promised = promises(released).with_context(|| format!("cannot list {released}"))?;
    let kept = promises(current).with_context(|| format!("cannot list {current}"))?;
    let broken: Vec<&str> = promised.difference(&kept).map(String::as_str).collect();
    ensure!(broken.is_empty(), "the release offered these:\n{}", broken.join("\n"));
    println!("all {} promises are kept", promised.len());
    Ok(())
}

/// A line for each fact that a client may rely on. A compatible change only adds lines.
fn promises(path: &str) -> Result<BTreeSet<String>> {
    let docs: Crate = serde_json::from_str(&fs::read_to_string(path)?)?;
    let api = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).build()?;
    let exported_type =
        Regex::new(r"^pub (?:enum|struct|trait|type) ([a-z_:]+[A-Z]\w*)(?:$|[^:\w])")?;
    let modules_of_type = Regex::new(r"\bmorris_[a-z_:]+([A-Z])")?;
    let owner = Regex::new(r"fn (\w+)(?:<[^>]*>)?::")?;

    let mut lines = BTreeSet::new();
    for item in api.items() {
        let text = item.to_string().replace("#[non_exhaustive] ", "");
        if UNSTABLE_TRAITS.iter().any(|name| text.contains(name)) {
            continue;
        }
        if let Some(found) = exported_type.captures(&text) {
            lines.insert(format!("the path {}", &found[1]));
        }
        // A type may move to another module, as long as its old path still leads to it.
        let mut text = modules_of_type.replace_all(&text, "$1").into_owned();
        if let Some(found) = owner.captures(&text) {
            text = text.replace("Self", &found[1]);
        }
        let shape = docs.index.get(&item.id()).map(|item| shape(&docs, item)).unwrap_or_default();
        lines.extend(shape.iter().map(|fact| format!("{text}: {fact}")));
        lines.insert(text.replace("pub const fn", "pub fn"));
        lines.insert(text);
    }
    Ok(lines)
}

/// What a mere addition can break: a whole `match`, a literal, or a cast to a number.
fn shape(docs: &Crate, item: &Item) -> Vec<String> {
    let name = |id: &Id| docs.index[id].name.as_deref().unwrap_or_default();
    let mut facts = Vec::new();
    let closed_members = match &item.inner {
        ItemEnum::Enum(inner) => {
            let numbers: Option<Vec<_>> = inner.variants.iter().map(|id| unit(docs, id)).collect();
            for (place, (id, variant)) in
                inner.variants.iter().zip(numbers.unwrap_or_default()).enumerate()
            {
                let given = variant.discriminant.as_ref().map(|number| number.value.clone());
                facts.push(format!("{} is {}", name(id), given.unwrap_or(place.to_string())));
            }
            (!inner.has_stripped_variants).then_some(&inner.variants)
        }
        ItemEnum::Struct(inner) => match &inner.kind {
            StructKind::Plain { fields, has_stripped_fields: false } => Some(fields),
            _ => None,
        },
        ItemEnum::Variant(inner) => match &inner.kind {
            VariantKind::Struct { fields, has_stripped_fields: false } => Some(fields),
            _ => None,
        },
        _ => None,
    };
    if !item.attrs.contains(&Attribute::NonExhaustive) {
        if let Some(members) = closed_members {
            let names: BTreeSet<&str> = members.iter().map(name).collect();
            facts.push(format!("has only {names:?}"));
        }
        if matches!(item.inner, ItemEnum::Variant(_)) {
            facts.push("a client can build it".to_owned());
        }
    }
    facts
}

/// The variant, if it has no fields.
fn unit<'a>(docs: &'a Crate, id: &Id) -> Option<&'a Variant> {
    match &docs.index[id].inner {
        ItemEnum::Variant(variant) if variant.kind == VariantKind::Plain => Some(variant),
        _ => None,
    }
}
