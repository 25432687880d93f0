//! Prints one resource instance's change, under the comment that says what happens and why.

use super::body::Context;
use super::{Document, Style, json};
use crate::addr::{Key, Mode};
use crate::dialect::{Dialect, Difference};
use crate::diff::Diff;
use crate::message;
use crate::plan::{Action, Importing, Reason, ResourceChange};
use crate::schema::Coverage;

const LEFT_OVER: &str = "left over from a partially-failed replacement of this instance";

impl Document {
    pub(super) fn change(&mut self, change: &ResourceChange, diff: &Diff, dialect: Dialect) {
        self.plain("\n");
        match change.action {
            Action::Forget if !dialect.has(Difference::ForgottenInFull) => {
                self.no_longer_managed(change)
            }
            _ => self.headline(change, dialect),
        }
        self.provenance(change);
        self.action_sign(change.action, dialect);
        let resource = &change.address.resource;
        let keyword = if resource.mode == Mode::Managed { "resource" } else { "data" };
        self.format(
            Style::Plain,
            format_args!("{keyword} \"{}\" \"{}\" ", resource.type_name, resource.name),
        );
        let bare = change.action == Action::Forget && dialect.has(Difference::ForgottenInFull);
        let shows_unchanged = change.importing.is_some();
        self.diff(diff, Context { depth: 0, shows_unchanged, omits_null: bare, omits_signs: bare });
        self.plain("\n");
    }

    pub(super) fn action_sign(&mut self, action: Action, dialect: Dialect) {
        let (create, destroy) = ((Style::Create, "+"), (Style::Destroy, "-"));
        let (before, (style, sign)) = match action {
            Action::NoOp => ("  ", (Style::Plain, " ")),
            Action::Create => ("  ", create),
            Action::Read => (" ", (Style::Read, "<=")),
            Action::Update => ("  ", (Style::Update, "~")),
            Action::Delete => ("  ", destroy),
            Action::Forget if dialect.has(Difference::ForgottenInFull) => {
                ("  ", (Style::Destroy, "."))
            }
            Action::Forget => (" ", (Style::Destroy, ".")),
            Action::DeleteThenCreate => {
                self.push(destroy.0, destroy.1);
                ("/", create)
            }
            Action::CreateThenDelete => {
                self.push(create.0, create.1);
                ("/", destroy)
            }
        };
        self.plain(before);
        self.push(style, sign);
        self.plain(" ");
    }

    fn address(&mut self, lead: &str, change: &ResourceChange) {
        self.format(Style::Strong, format_args!("{lead}{}", change.address));
        if let Some(key) = &change.deposed {
            self.format(Style::Strong, format_args!(" (deposed object {key})"));
        }
    }

    fn headline(&mut self, change: &ResourceChange, dialect: Dialect) {
        if let (Action::NoOp, Some(previous)) = (change.action, &change.previous_address) {
            self.format(Style::Strong, format_args!("  # {previous}"));
            self.plain(" has moved to ");
            self.address("", change);
            return self.plain("\n");
        }
        let (start, alarm, end) = verdict(change, dialect);
        self.address("  # ", change);
        self.plain(start);
        if !alarm.is_empty() {
            self.push(Style::Danger, alarm);
        }
        self.plain(end);
        self.plain("\n");
        if let Some(reason) = reason(change) {
            self.remark(&reason);
        }
        if change.deposed.is_some() {
            self.remark(LEFT_OVER);
        }
        if change.action == Action::Update && change.schema.coverage == Coverage::Open {
            self.plain("  # ");
            self.prose(Style::Assumed, message!("printed-provider-decides"));
            self.plain("\n");
        }
    }

    fn no_longer_managed(&mut self, change: &ResourceChange) {
        self.address(" # ", change);
        self.plain(match change.deposed {
            Some(_) => " will be removed from Terraform state, but ",
            None => " will no longer be managed by Terraform, but ",
        });
        self.push(Style::Danger, "will not be destroyed");
        if change.deposed.is_some() {
            self.format(Style::Plain, format_args!("\n # ({LEFT_OVER})"));
        }
        self.plain("\n # (destroy = false is set in the configuration)\n");
    }

    /// Where the object comes from, unless the headline has said so.
    fn provenance(&mut self, change: &ResourceChange) {
        let acts = change.action != Action::NoOp;
        if let Some(previous) = change.previous_address.as_ref().filter(|_| acts) {
            self.remark(&format!("moved from {previous}"));
        }
        match change.importing.as_ref().filter(|_| acts || change.previous_address.is_some()) {
            Some(Importing::Id(id)) => self.remark(&format!("imported from \"{id}\"")),
            Some(Importing::Identity(_)) => self.remark("will be imported first"),
            None => {}
        }
        if change.importing.is_some() && change.action.is_replace() {
            self.plain("  # ");
            self.push(Style::Update, "Warning: this will destroy the imported resource");
            self.plain("\n");
        }
    }

    fn remark(&mut self, remark: &str) {
        self.format(Style::Plain, format_args!("  # ({remark})\n"));
    }
}

/// What follows the address: the words before, in and after the part that is printed in red.
fn verdict(
    change: &ResourceChange,
    dialect: Dialect,
) -> (&'static str, &'static str, &'static str) {
    match (change.action, change.reason) {
        (Action::NoOp, _) => (" will be imported", "", ""),
        (Action::Create, _) => (" will be created", "", ""),
        (Action::Read, _) => (" will be read during apply", "", ""),
        (Action::Update, _) => (" will be updated in-place", "", ""),
        (Action::Delete, _) => (" will be ", "destroyed", ""),
        (Action::Forget, _) => {
            (" will be removed from the OpenTofu state ", "but will not be destroyed", "")
        }
        (_, Some(Reason::ReplaceBecauseTainted)) if dialect.has(Difference::TaintedWording) => {
            (" is tainted, so it must be ", "replaced", "")
        }
        (_, Some(Reason::ReplaceBecauseTainted)) => (" is tainted, so must be ", "replaced", ""),
        (_, Some(Reason::ReplaceByRequest)) => (" will be ", "replaced", ", as requested"),
        (_, Some(Reason::ReplaceByTriggers)) => {
            (" will be ", "replaced", " due to changes in replace_triggered_by")
        }
        _ => (" must be ", "replaced", ""),
    }
}

fn reason(change: &ResourceChange) -> Option<String> {
    if !matches!(change.action, Action::Read | Action::Delete) {
        return None;
    }
    let address = &change.address;
    Some(match change.reason? {
        Reason::ReadBecauseConfigUnknown => "config refers to values not yet known".into(),
        Reason::ReadBecauseDependencyPending => {
            "depends on a resource or a module with changes pending".into()
        }
        Reason::ReadBecauseCheckNested => "config will be reloaded to verify a check block".into(),
        Reason::DeleteBecauseNoResourceConfig => {
            format!("because {} is not in configuration", address.resource)
        }
        Reason::DeleteBecauseNoModule => {
            format!("because {} is not in configuration", address.module)
        }
        Reason::DeleteBecauseNoMoveTarget => {
            let previous = change.previous_address.as_ref()?;
            format!("because {previous} was moved to {address}, which is not in configuration")
        }
        Reason::DeleteBecauseWrongRepetition => match address.key {
            Key::None => "because resource uses count or for_each".into(),
            Key::Index(_) => "because resource does not use count".into(),
            Key::Name(_) => "because resource does not use for_each".into(),
        },
        Reason::DeleteBecauseCountIndex => {
            format!("because index {} is out of range for count", address.key)
        }
        Reason::DeleteBecauseEachKey => {
            format!("because key [{}] is not in for_each map", json::key(&address.key)?)
        }
        Reason::DeleteBecauseEnabledFalse => "because enabled is false".into(),
        Reason::ReplaceBecauseTainted
        | Reason::ReplaceBecauseCannotUpdate
        | Reason::ReplaceByRequest
        | Reason::ReplaceByTriggers => return None,
    })
}
