//! Ties the nodes that a call makes to the parts of an [`Outline`], so that they can be cut one by one.

use proc_macro2::TokenStream;

use super::Outline;
use crate::{
    load::Loader,
    program::{NodeId, Place, TemplatePart},
    source::Extent,
};

impl Loader<'_> {
    /// Lets the nodes that a call just made, from `first` on, be cut one by one where the template allows.
    pub(super) fn loosen(&mut self, call: NodeId, definition: NodeId, first: usize) {
        let (program, node) = (&self.program, &self.program[definition]);
        let Some(syntax) = node.as_macro().filter(|_| node.bytes.is_some() && !node.is_fixed) else {
            return;
        };
        let (file, outline) = (node.file, syntax.outline.get_or_init(|| Outline::of(&syntax.body)));
        let keyed = outline.keyed(program, file, first);
        self.tie(keyed, self.call(call).place == Place::Code);
    }

    /// Lets the `items` that a call lists be cut one by one, unless it makes more than those, such as their count.
    pub(super) fn loosen_arguments(&mut self, call: NodeId, items: &TokenStream, first: usize) {
        let (program, node) = (&self.program, &self.program[call]);
        let Some(bytes) = node.bytes.clone().filter(|_| !node.is_fixed) else {
            return;
        };
        let text = Extent { file: node.file, bytes };
        if node.children.iter().all(|&made| program.sources.holds(&text, program[made].span)) {
            let outline = Outline::of_items(items);
            self.tie(outline.keyed(program, node.file, first), false);
            self.call_mut(call).outline = Some(outline);
        }
    }

    fn tie(&mut self, keyed: Vec<(NodeId, TemplatePart)>, is_fixed: bool) {
        for (made, part) in keyed {
            (self.program[made].template, self.program[made].is_fixed) = (Some(part), is_fixed);
        }
    }
}
