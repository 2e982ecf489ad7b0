//! Collects what a piece of code uses, and loads the items and macro calls inside it.

use quote::ToTokens;
use syn::{
    BinOp, Expr, Stmt, UnOp,
    spanned::Spanned,
    visit::{self, Visit},
};

use super::{Context, Loader, header};
use crate::{
    Error,
    program::{Call, CallState, Kind, Namespace, Node, NodeId, Path, Place, Scope, ScopeId, ScopeKind, Use, name_of},
};

pub struct Body<'b, 'a> {
    pub(super) loader: &'b mut Loader<'a>,
    pub(super) context: Context,
    uses: Vec<(ScopeId, Use)>,
    /// A false `cfg` was met, and the statement, arm or field that bears it has not ended yet.
    is_disabled: bool,
    /// In the arguments of a macro that may be a formatting one.
    pub reads_format_strings: bool,
    failure: Option<Error>,
}

impl<'b, 'a> Body<'b, 'a> {
    /// Adds to `node` what `visit` finds.
    pub fn read(
        loader: &'b mut Loader<'a>,
        node: NodeId,
        context: &Context,
        visit: impl FnOnce(&mut Body),
    ) -> Result<(), Error> {
        let context = Context { is_fixed: true, ..context.inside(node) };
        let mut body =
            Body { loader, context, uses: Vec::new(), is_disabled: false, reads_format_strings: false, failure: None };
        visit(&mut body);
        body.loader.program[node].uses.append(&mut body.uses);
        body.failure.map_or(Ok(()), Err)
    }

    pub(super) fn add(&mut self, usage: Use) {
        if !self.is_disabled {
            self.uses.push((self.context.scope, usage));
        }
    }

    pub(super) fn path(&mut self, qself: Option<&syn::QSelf>, syntax: &syn::Path, namespace: Namespace) {
        let mut path = Path::of(syntax);
        match qself {
            None => self.plain_path(path, namespace),
            Some(qself) => {
                self.visit_type(&qself.ty);
                for (index, member) in path.segments.split_off(qself.position).into_iter().enumerate() {
                    self.add(if index == 0 && qself.position > 0 {
                        Use::TraitMember(member)
                    } else {
                        Use::AnyMember(member)
                    });
                }
                if qself.position > 0 {
                    self.plain_path(path, Namespace::Type);
                }
            }
        }
        visit::visit_path(self, syntax);
    }

    pub(super) fn plain_path(&mut self, path: Path, namespace: Namespace) {
        let (first, locals) = (&path.segments[0], &self.context.locals);
        if !path.is_global && locals.has_generic(first) {
            path.segments.into_iter().skip(1).for_each(|member| self.add(Use::TraitMember(member)));
            return;
        }
        // In an expansion, hygiene may hide a variable from a token of the same name.
        let is_variable = namespace == Namespace::Value && self.context.expansions == 0 && locals.has_variable(first);
        if !path.is_single() || !(is_variable || matches!(&**first, "self" | "Self")) {
            self.add(Use::Path(path, namespace));
        }
    }

    pub(super) fn call(&mut self, syntax: &syn::Macro, place: Place) -> Option<NodeId> {
        (!self.is_disabled).then(|| self.loader.program.add_node(self.context.call(syntax, place)))
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = (self.context.scope, self.context.locals.clone());
        visit(self);
        (self.context.scope, self.context.locals) = outer;
    }

    /// Visits syntax that a `cfg` can remove.
    fn removable(&mut self, syntax: &impl ToTokens, visit: impl FnOnce(&mut Self)) {
        if self.is_disabled {
            return;
        }
        visit(self);
        if std::mem::take(&mut self.is_disabled) {
            self.loader.disable(self.context.is_written.then(|| syntax.span().byte_range()), &self.context);
        }
    }

    fn elements<'e>(&mut self, elements: impl IntoIterator<Item = &'e Expr>) {
        for element in elements {
            self.removable(element, |body| body.visit_expr(element));
        }
    }
}

impl Visit<'_> for Body<'_, '_> {
    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        if attribute.path().is_ident("cfg") || attribute.path().is_ident("cfg_attr") {
            self.is_disabled |= self.loader.attributes(std::slice::from_ref(attribute), &self.context).is_disabled;
        }
    }

    fn visit_item(&mut self, item: &syn::Item) {
        let bytes = self.context.is_written.then(|| item.span().byte_range());
        if let Err(error) = self.loader.item(item, bytes, &self.context) {
            self.failure.get_or_insert(error);
        }
    }

    fn visit_block(&mut self, block: &syn::Block) {
        self.scoped(|body| {
            if block
                .stmts
                .iter()
                .any(|statement| matches!(statement, Stmt::Item(_) | Stmt::Macro(_) | Stmt::Expr(Expr::Macro(_), _)))
            {
                let Context { scope, krate, parent, .. } = body.context;
                body.context.scope =
                    body.loader.program.add_scope(Scope::new(ScopeKind::Block, Some(scope), krate, parent));
            }
            visit::visit_block(body, block);
        });
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        self.removable(statement, |body| match statement {
            Stmt::Macro(syn::StmtMacro { attrs, mac, .. })
            | Stmt::Expr(Expr::Macro(syn::ExprMacro { attrs, mac }), _) => {
                attrs.iter().for_each(|attribute| body.visit_attribute(attribute));
                let call = body.call(mac, Place::Code);
                body.loader.backlog.statements.extend(call);
            }
            _ => visit::visit_stmt(body, statement),
        });
    }

    fn visit_macro(&mut self, syntax: &syn::Macro) {
        self.call(syntax, Place::Code);
    }

    fn visit_type_macro(&mut self, ty: &syn::TypeMacro) {
        self.call(&ty.mac, Place::Type);
    }

    fn visit_generics(&mut self, generics: &syn::Generics) {
        header::parameters(generics).for_each(|name| self.context.locals.declare(name, true));
        visit::visit_generics(self, generics);
    }

    fn visit_local(&mut self, local: &syn::Local) {
        local.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        // The new variables do not hide anything from their own initialiser.
        local.init.iter().for_each(|init| self.visit_local_init(init));
        let before = self.context.locals.clone();
        self.visit_pat(&local.pat);
        if !local.attrs.is_empty() {
            // Under a `cfg` they may not exist.
            self.context.locals = before;
        }
    }

    fn visit_pat(&mut self, pattern: &syn::Pat) {
        match pattern {
            syn::Pat::Ident(binding) => {
                visit::visit_pat_ident(self, binding);
                let name = name_of(&binding.ident);
                self.add(Use::Pattern(Path::single(name.clone(), binding.ident.span())));
                if !self.is_disabled {
                    self.context.locals.declare(name, false);
                }
            }
            syn::Pat::Macro(call) => drop(self.call(&call.mac, Place::Pattern)),
            syn::Pat::Struct(pattern) => {
                self.path(pattern.qself.as_ref(), &pattern.path, Namespace::Type);
                pattern.fields.iter().for_each(|field| self.removable(field, |body| body.visit_field_pat(field)));
            }
            syn::Pat::TupleStruct(pattern) => {
                self.path(pattern.qself.as_ref(), &pattern.path, Namespace::Value);
                pattern.elems.iter().for_each(|element| self.visit_pat(element));
            }
            _ => visit::visit_pat(self, pattern),
        }
    }

    fn visit_expr_let(&mut self, binding: &syn::ExprLet) {
        self.visit_expr(&binding.expr);
        self.visit_pat(&binding.pat);
    }

    fn visit_expr_if(&mut self, branch: &syn::ExprIf) {
        branch.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        self.scoped(|body| {
            body.visit_expr(&branch.cond);
            body.visit_block(&branch.then_branch);
        });
        branch.else_branch.iter().for_each(|(_, otherwise)| self.visit_expr(otherwise));
    }

    fn visit_expr_while(&mut self, repeat: &syn::ExprWhile) {
        self.scoped(|body| visit::visit_expr_while(body, repeat));
    }

    fn visit_expr_for_loop(&mut self, repeat: &syn::ExprForLoop) {
        repeat.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        self.visit_expr(&repeat.expr);
        self.scoped(|body| {
            body.visit_pat(&repeat.pat);
            body.visit_block(&repeat.body);
        });
    }

    fn visit_expr_closure(&mut self, closure: &syn::ExprClosure) {
        self.scoped(|body| {
            closure.attrs.iter().for_each(|attribute| body.visit_attribute(attribute));
            closure.inputs.iter().for_each(|input| body.removable(input, |body| body.visit_pat(input)));
            body.visit_return_type(&closure.output);
            body.visit_expr(&closure.body);
        });
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.removable(arm, |body| body.scoped(|body| visit::visit_arm(body, arm)));
    }

    fn visit_field(&mut self, field: &syn::Field) {
        self.removable(field, |body| visit::visit_field(body, field));
    }

    fn visit_variant(&mut self, variant: &syn::Variant) {
        self.removable(variant, |body| visit::visit_variant(body, variant));
    }

    fn visit_fn_arg(&mut self, argument: &syn::FnArg) {
        self.removable(argument, |body| visit::visit_fn_arg(body, argument));
    }

    fn visit_named_arg(&mut self, argument: &syn::NamedArg) {
        self.removable(argument, |body| visit::visit_named_arg(body, argument));
    }

    fn visit_generic_param(&mut self, parameter: &syn::GenericParam) {
        self.removable(parameter, |body| visit::visit_generic_param(body, parameter));
    }

    fn visit_expr_array(&mut self, array: &syn::ExprArray) {
        array.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        self.elements(&array.elems);
    }

    fn visit_expr_tuple(&mut self, tuple: &syn::ExprTuple) {
        tuple.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        self.elements(&tuple.elems);
    }

    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        call.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        self.visit_expr(&call.func);
        self.elements(&call.args);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        call.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        self.visit_expr(&call.receiver);
        self.add(Use::Method(name_of(&call.method)));
        call.turbofish.iter().for_each(|arguments| self.visit_angle_bracketed_generic_arguments(arguments));
        self.elements(&call.args);
    }

    fn visit_expr_struct(&mut self, value: &syn::ExprStruct) {
        value.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        self.path(value.qself.as_ref(), &value.path, Namespace::Type);
        value.fields.iter().for_each(|field| self.removable(field, |body| body.visit_field_value(field)));
        value.rest.iter().for_each(|rest| self.visit_expr(rest));
    }

    fn visit_expr_path(&mut self, path: &syn::ExprPath) {
        path.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        self.path(path.qself.as_ref(), &path.path, Namespace::Value);
    }

    fn visit_type_path(&mut self, path: &syn::TypePath) {
        self.path(path.qself.as_ref(), &path.path, Namespace::Type);
    }

    fn visit_trait_bound(&mut self, bound: &syn::TraitBound) {
        self.path(None, &bound.path, Namespace::Type);
    }

    fn visit_generic_argument(&mut self, argument: &syn::GenericArgument) {
        match argument {
            // A constant looks like a type here.
            syn::GenericArgument::Type(syn::Type::Path(ty)) if ty.qself.is_none() && ty.path.segments.len() == 1 => {
                self.plain_path(Path::of(&ty.path), Namespace::Value);
            }
            syn::GenericArgument::AssocType(syn::AssocType { ident, .. })
            | syn::GenericArgument::AssocConst(syn::AssocConst { ident, .. })
            | syn::GenericArgument::Constraint(syn::Constraint { ident, .. }) => {
                self.add(Use::TraitMember(name_of(ident)))
            }
            _ => {}
        }
        visit::visit_generic_argument(self, argument);
    }

    fn visit_bin_op(&mut self, operator: &BinOp) {
        if let Some(name) = operator_trait(operator) {
            self.add(Use::Operator(name));
        }
    }

    fn visit_un_op(&mut self, operator: &UnOp) {
        match operator {
            UnOp::Neg(_) => self.add(Use::Operator("Neg")),
            UnOp::Not(_) => self.add(Use::Operator("Not")),
            _ => {}
        }
    }

    fn visit_lit_str(&mut self, text: &syn::LitStr) {
        if self.reads_format_strings {
            self.format_string(text);
        }
    }

    fn visit_token_stream(&mut self, tokens: &proc_macro2::TokenStream) {
        self.unparsed(tokens);
    }
}

impl Context {
    pub(super) fn call(&self, syntax: &syn::Macro, place: Place) -> Node {
        let path = Path::of(&syntax.path);
        let first = syntax.path.leading_colon.map_or(path.span, |colons| colons.spans[0]);
        let (span, ends) = (path.span, (first, syntax.delimiter.span().close()));
        let call = Call {
            path,
            arguments: syntax.tokens.clone(),
            ends,
            place,
            context: self.clone(),
            state: CallState::Waiting,
            matched: Vec::new(),
            substitute: None,
            outline: None,
            options: Vec::new(),
        };
        self.node(Kind::Call(Box::new(call)), None, span)
    }
}

fn operator_trait(operator: &BinOp) -> Option<&'static str> {
    Some(match operator {
        BinOp::Add(_) => "Add",
        BinOp::Sub(_) => "Sub",
        BinOp::Mul(_) => "Mul",
        BinOp::Div(_) => "Div",
        BinOp::Rem(_) => "Rem",
        BinOp::BitXor(_) => "BitXor",
        BinOp::BitAnd(_) => "BitAnd",
        BinOp::BitOr(_) => "BitOr",
        BinOp::Shl(_) => "Shl",
        BinOp::Shr(_) => "Shr",
        BinOp::AddAssign(_) => "AddAssign",
        BinOp::SubAssign(_) => "SubAssign",
        BinOp::MulAssign(_) => "MulAssign",
        BinOp::DivAssign(_) => "DivAssign",
        BinOp::RemAssign(_) => "RemAssign",
        BinOp::BitXorAssign(_) => "BitXorAssign",
        BinOp::BitAndAssign(_) => "BitAndAssign",
        BinOp::BitOrAssign(_) => "BitOrAssign",
        BinOp::ShlAssign(_) => "ShlAssign",
        BinOp::ShrAssign(_) => "ShrAssign",
        _ => return None,
    })
}
