//! The names that renamed items had in earlier releases, so that code written against them compiles.
//!
//! Each module here is re-exported where its items used to be. Nothing in this crate uses them.

#![allow(deprecated)]

pub mod analysis {
    use super::analysis::roster::{Memory, Roster, Seat};
    use crate::analysis::Analyzer;

    #[deprecated = "renamed to `Analyzer`"]
    pub type Inquiry<'a> = Analyzer<'a>;

    #[deprecated = "renamed to `instance_table`"]
    pub mod roster {
        use crate::analysis::instance_table as new;
        pub use crate::analysis::instance_table::{Damage, Group, Side, Subject};

        pub type Intent = new::ListEdits;
        pub type Member<'a> = new::InstanceRow<'a>;
        pub type Memory = new::AppliedElements;
        pub type Roster<'a> = new::InstanceTable<'a>;
        pub type Seat = new::RowId;
    }

    impl<'a> Inquiry<'a> {
        #[deprecated = "renamed to `instance_table`"]
        pub fn roster(&self, memory: &Memory) -> Roster<'a> {
            self.instance_table(memory)
        }
    }

    impl Roster<'_> {
        #[deprecated = "renamed to `row_ids`"]
        pub fn seats(&self) -> impl Iterator<Item = Seat> {
            self.row_ids()
        }
    }
}

pub mod diff {
    #[deprecated = "renamed to `NamedDiff`"]
    pub type Member = crate::diff::NamedDiff;
}

pub mod graph {
    use crate::config::{Config, Import};
    use crate::graph::{ImportTargets, Node};

    #[deprecated = "it reads every `import` block at each call"]
    pub fn imports_into<'a>(
        config: &'a Config,
        node: &'a Node,
    ) -> impl Iterator<Item = &'a Import> {
        ImportTargets::of(config).naming(config, node).into_iter()
    }
}

pub mod syntax {
    #[deprecated = "renamed to `ExpressionKind`"]
    pub type Kind = crate::syntax::ExpressionKind;
}

pub mod walk {
    use std::rc::Rc;

    use crate::addr::Resource;
    use crate::graph::NodeId;

    #[deprecated = "renamed to `ResolvedType`"]
    pub type Kind = crate::walk::ResolvedType;

    #[deprecated = "renamed to `LoadedProject`"]
    pub type Project = crate::walk::LoadedProject;

    impl Project {
        #[deprecated = "renamed to `resolved_type`"]
        pub fn kind(&self, node: NodeId) -> Option<&Kind> {
            self.resolved_type(node)
        }

        #[deprecated = "renamed to `stored_type`"]
        pub fn stored_kind(&self, provider: &Rc<str>, resource: &Resource) -> Kind {
            self.stored_type(provider, resource)
        }
    }
}
