//! `provisioner` and `connection` blocks. They are checked, and never run.

use super::meta::second_name;
use super::{Decoder, Shape, missing_item};
use crate::config::Provisioner;
use crate::diag::Diagnostic;
use crate::eval::{Evaluator, Scope};
use crate::message;
use crate::source::Span;
use crate::syntax::{Attribute, Block, Body, Traversal, references};
use crate::value::{Origin, Type, Value};

const PROVISIONER: Shape = Shape {
    optional: &["when", "on_failure"],
    blocks: &[("_", &[]), ("connection", &[]), ("lifecycle", &[])],
    ..Shape::EMPTY
};

const FILE: Shape =
    Shape { required: &["destination"], optional: &["source", "content"], ..Shape::EMPTY };

const LOCAL_EXEC: Shape = Shape {
    required: &["command"],
    optional: &["interpreter", "working_dir", "environment", "quiet"],
    ..Shape::EMPTY
};

const REMOTE_EXEC: Shape = Shape { optional: &["inline", "script", "scripts"], ..Shape::EMPTY };

#[rustfmt::skip]
const CONNECTION: Shape = Shape {
    optional: &[
        "host", "type", "user", "password", "port", "timeout", "script_path", "target_platform",
        "private_key", "certificate", "host_key", "agent", "agent_identity",
        "proxy_scheme", "proxy_host", "proxy_port", "proxy_user_name", "proxy_user_password",
        "bastion_host", "bastion_host_key", "bastion_port", "bastion_user", "bastion_password",
        "bastion_private_key", "bastion_certificate",
        "https", "insecure", "cacert", "use_ntlm",
    ],
    ..Shape::EMPTY
};

impl Decoder<'_> {
    /// A block's provisioners, and the connection that they share.
    pub(super) fn provisioners(&mut self, known: &Body) -> (Vec<Provisioner>, Option<Body>) {
        let shared = self.single(known, "connection");
        let provisioners = known.blocks_of("provisioner");
        let provisioners = provisioners.filter_map(|block| self.provisioner(block, shared));
        (provisioners.collect(), shared.map(|connection| connection.body.clone()))
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    fn provisioner(&mut self, block: &Block, shared: Option<&Block>) -> Option<Provisioner> {
        let kind = &block.labels[0];
        let shape = match &*kind.text {
            "file" => &FILE,
            "local-exec" => &LOCAL_EXEC,
            "remote-exec" => &REMOTE_EXEC,
            other => {
                let title = match other {
                    "chef" | "habitat" | "puppet" | "salt-masterless" => {
                        format!("The \"{other}\" provisioner has been removed")
                    }
                    _ => "Missing required provisioner plugin".to_owned(),
                };
                self.error(title, message!("config-provisioner-unknown", name = other), kind.span);
                return None;
            }
        };
        let (known, rest) = self.split_block(block, &PROVISIONER);
        self.reserved(&known, &["lifecycle"], block);
        self.keyword(&known, "on_failure", ["continue", "fail"]);
        let when = self.keyword(&known, "when", ["create", "destroy"]);
        let on_destroy = when.as_deref() == Some("destroy");
        let body = self.with_escaped(&known, rest);
        let body = self.content(&Block { body, ..block.clone() }, shape);
        self.provisioner_values(&kind.text, &body, block.header);
        let own = self.single(&known, "connection");
        let connections: Vec<&Block> = shared.into_iter().chain(own).collect();
        self.connection(&connections);
        if on_destroy {
            self.only_self(&body);
            connections.iter().for_each(|connection| self.only_self(&connection.body));
        }
        Some(Provisioner {
            kind: kind.text.clone(),
            on_destroy,
            body,
            connection: own.map(|connection| connection.body.clone()),
            declaration: self.declaration(block),
        })
    }

    /// Judges what is certain whatever the references in the arguments stand for.
    fn provisioner_values(&mut self, kind: &str, body: &Body, header: Span) {
        let (mut certain, mut possible) = (0, 0);
        for Attribute { name, value: written } in body.attributes.iter() {
            self.open_evaluations += 1;
            let value = Evaluator::new(self.context, &Placeholders).evaluate(written);
            if let Err(error) = value.convert(&argument_type(&name.text)) {
                self.error("Incorrect attribute value type", error.explain(), written.span);
            }
            if ["source", "content", "inline", "script", "scripts"].contains(&&*name.text)
                && !value.is_null()
            {
                possible += 1;
                certain += usize::from(value.is_known());
            }
        }
        let (title, detail) = match kind {
            "file" if possible == 0 => {
                ("Must provide one of 'source' or 'content'", message!("config-file-source"))
            }
            "file" if certain > 1 => {
                ("Cannot set both 'source' and 'content'", message!("config-file-source"))
            }
            "remote-exec" if possible == 0 || certain > 1 => (
                "Invalid remote-exec provisioner configuration",
                message!("config-remote-exec-script"),
            ),
            _ => return,
        };
        self.error(title, detail, header);
    }

    /// A provisioner's own connection adds to the resource's, so only the first names the host.
    fn connection(&mut self, layers: &[&Block]) {
        for (position, layer) in layers.iter().enumerate() {
            if self.content(layer, &CONNECTION).attribute("host").is_none() && position == 0 {
                self.missing_argument("host", missing_item(&layer.body, layer.header));
            }
        }
    }

    /// At destroy time, everything else may be gone already.
    fn only_self(&mut self, body: &Body) {
        let is_own = |reference: &&Traversal| match &*reference.root.text {
            "self" | "path" | "terraform" | "tofu" => true,
            "count" => reference.steps.len() == 1 && second_name(reference) == Some("index"),
            "each" => reference.steps.len() == 1 && second_name(reference) == Some("key"),
            _ => false,
        };
        for value in body.attributes.iter().map(|attribute| &attribute.value) {
            if let Some(foreign) = references(value).into_iter().find(|it| !is_own(it)) {
                let detail = message!("config-destroy-reference", name = foreign.to_string());
                self.error("Invalid reference from destroy provisioner", detail, value.span);
            }
        }
    }
}

fn argument_type(name: &str) -> Type {
    match name {
        "interpreter" | "inline" | "scripts" => Type::list(Type::String),
        "environment" => Type::map(Type::String),
        "quiet" => Type::Bool,
        _ => Type::String,
    }
}

/// A scope in which every reference could be anything.
struct Placeholders;

impl Scope for Placeholders {
    fn resolve(&self, reference: &Traversal) -> Result<(Value, usize), Diagnostic> {
        Ok((Value::unknown(Type::Dynamic, Origin::Unset), reference.steps.len()))
    }
}
