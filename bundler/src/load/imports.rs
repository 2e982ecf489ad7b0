//! `use` and `extern crate`.

use syn::{UseTree, spanned::Spanned};

use super::{Context, Loader, items::Declaration};
use crate::{
    Error,
    program::{Extern, Import, Kind, Namespace, Node, Path, Visibility, name_of},
};

impl Loader<'_> {
    pub(super) fn use_item(&mut self, item: &syn::ItemUse, declaration: Declaration) -> Result<(), Error> {
        let public = match item.vis {
            syn::Visibility::Public(keyword) if declaration.context.is_written => Some(keyword.span),
            _ => None,
        };
        let node = self.program.add_node(declaration.node(Kind::UseTree { public }, item.use_token.span));
        let prefix = Path::empty(item.leading_colon.is_some(), item.use_token.span);
        let visibility = self.visibility(&item.vis, declaration.context);
        self.use_tree(&item.tree, prefix, visibility, &declaration.context.inside(node));
        Ok(())
    }

    fn use_tree(&mut self, tree: &UseTree, mut path: Path, visibility: Visibility, context: &Context) {
        let (leaf, name, last) = match tree {
            UseTree::Path(step) => {
                return self.use_tree(&step.tree, extended(path, &step.ident), visibility, context);
            }
            UseTree::Group(group) => {
                for element in &group.items {
                    let bytes = context.is_written.then(|| element.span().byte_range());
                    let node = self
                        .program
                        .add_node(Node { bytes, ..context.node(Kind::UseTree { public: None }, None, path.span) });
                    self.use_tree(element, path.clone(), visibility, &context.inside(node));
                }
                return;
            }
            UseTree::Name(leaf) => (Some(&leaf.ident), None, leaf.ident.span()),
            UseTree::Rename(leaf) => (Some(&leaf.ident), Some(name_of(&leaf.rename)), leaf.rename.span()),
            UseTree::Glob(glob) => (None, None, glob.star_token.span),
        };
        let is_self = leaf.is_some_and(|leaf| leaf == "self") && !path.segments.is_empty();
        if let Some(leaf) = leaf.filter(|_| !is_self) {
            path = extended(path, leaf);
        }
        if path.segments.is_empty() {
            // `use *` in edition 2015.
            path.segments.push("crate".into());
        }
        let (is_glob, is_renamed) = (leaf.is_none(), name.is_some());
        let name = leaf.map(|_| name.unwrap_or_else(|| path.last().clone()));
        let import = Import { path, is_glob, is_renamed, end: context.is_written.then(|| last.byte_range().end) };
        let node =
            self.program.add_node(Node { visibility, ..context.node(Kind::Import(Box::new(import)), name, last) });
        if is_glob {
            self.program[context.scope].globs.push(node);
        }
        self.bind(node, if is_self { &[Namespace::Type] } else { Namespace::ALL });
    }

    pub(super) fn extern_crate(&mut self, item: &syn::ItemExternCrate, declaration: Declaration) -> Result<(), Error> {
        let context = declaration.context;
        let (name, krate) = (name_of(&item.ident), &self.program.crates[&context.krate]);
        let target = match &*name {
            "self" => Extern::Bundled(context.krate),
            "core" => Extern::Standard("core"),
            _ => krate.externs.get(&name).copied().unwrap_or(Extern::Standard("std")),
        };
        let alias = item.rename.as_ref().map_or(&item.ident, |(_, alias)| alias);
        let clause = item.extern_token.span.byte_range().start..item.semi_token.span.byte_range().end;
        let node = self.define(Kind::ExternCrate { name, target, clause }, alias, &item.vis, &declaration);
        self.bind(node, &[Namespace::Type]);
        if let Some(krate) = self.program.crates.get_mut(&context.krate).filter(|krate| krate.root == context.scope) {
            krate.externs.insert(name_of(alias), target);
            if declaration.attributes.has("macro_use") {
                krate.macro_uses.push((target, declaration.attributes.words("macro_use").map(Into::into).collect()));
            }
        }
        Ok(())
    }
}

fn extended(mut path: Path, ident: &syn::Ident) -> Path {
    if path.segments.is_empty() {
        path.span = ident.span();
    }
    path.segments.push(name_of(ident));
    path
}
