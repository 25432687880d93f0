//! Gathers the blocks of a folder's files into one module.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use super::decode::{self, Decoder, Settings, Shape};
use super::folder::ModuleFiles;
use super::{Import, Module, ProviderConfig, Resource, kept, overrides};
use crate::addr::{Key, Mode, ModuleStep, ResourceInstance};
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::message;
use crate::source::Span;
use crate::syntax::{Block, Expression};

const FILE: Shape = Shape {
    blocks: &[
        ("terraform", &[]),
        ("required_providers", &[]),
        ("provider", &["name"]),
        ("variable", &["name"]),
        ("locals", &[]),
        ("output", &["name"]),
        ("module", &["name"]),
        ("resource", &["type", "name"]),
        ("data", &["type", "name"]),
        ("ephemeral", &["type", "name"]),
        ("action", &["type", "name"]),
        ("moved", &[]),
        ("import", &[]),
        ("removed", &[]),
        ("check", &["name"]),
    ],
    only: &[("action", Difference::Actions)],
    ..Shape::EMPTY
};

/// The keyword, the labels and a provider's alias: what an override must match.
type Identity = Vec<Rc<str>>;

struct Builder<'a, 'b> {
    decoder: &'a mut Decoder<'b>,
    module: Module,
    settings: Settings,
    /// Each named block, with the overrides read so far merged in.
    written: HashMap<Identity, Block>,
    imported: HashSet<ResourceInstance>,
    providers: BTreeMap<String, ProviderConfig>,
}

pub fn read(decoder: &mut Decoder, files: &ModuleFiles) -> (Module, Settings) {
    let (module, settings, written, imported, providers) = Default::default();
    let mut builder = Builder { decoder, module, settings, written, imported, providers };
    for path in &files.primary {
        for block in builder.blocks(path).iter() {
            builder.decoder.start_block();
            builder.declare(block);
            builder.written.entry(identity(block)).or_insert_with(|| block.clone());
        }
    }
    for path in &files.overrides {
        let base_settings = std::mem::take(&mut builder.settings);
        for block in builder.blocks(path).iter() {
            builder.decoder.start_block();
            builder.decoder.overriding = Some(block.header);
            builder.apply_override(block);
        }
        builder.decoder.overriding = None;
        let changes = std::mem::replace(&mut builder.settings, base_settings);
        builder.settings.apply_override(changes);
    }
    let Builder { mut module, mut settings, providers, .. } = builder;
    module.providers = providers.into_values().collect();
    decoder.check_settings(&settings);
    module.required_providers = std::mem::take(&mut settings.required_providers);
    (module, settings)
}

/// As [`read`], without what only a root module may have.
#[inline(never)] // Named in app/worker/parts.txt.
pub fn read_called(decoder: &mut Decoder, folder: &str, files: &ModuleFiles) -> Rc<Module> {
    kept::or_read(decoder, folder, files, |decoder| {
        let (mut module, settings) = read(decoder, files);
        let ignored = [("Backend", settings.backend), ("Cloud", settings.cloud)];
        for (kind, span) in ignored.into_iter().filter_map(|(kind, span)| Some((kind, span?))) {
            let detail = message!("config-root-only", name = kind.to_lowercase());
            decoder.warning(format!("{kind} configuration ignored"), detail, span);
        }
        if let Some(import) = std::mem::take(&mut module.imports).first() {
            let detail = message!("config-root-only", name = "import");
            let header = import.declaration.header;
            if decoder.dialect.has(Difference::ChildImportsIgnored) {
                decoder.warning("Block has no effect", detail, header);
            } else {
                decoder.error("Invalid import configuration", detail, header);
            }
        }
        module
    })
}

fn identity(block: &Block) -> Identity {
    let alias = block.body.attribute("alias").filter(|_| &*block.type_name.text == "provider");
    let names = [&block.type_name].into_iter().chain(&block.labels).map(|name| &name.text);
    names.chain(alias.and_then(|alias| alias.value.as_string())).cloned().collect()
}

impl Builder<'_, '_> {
    fn blocks(&mut self, path: &str) -> Rc<[Block]> {
        self.module.files.push(path.to_owned());
        let errors = self.decoder.error_count();
        let blocks = match self.decoder.parse(path) {
            Ok(body) => {
                let (known, rest) = self.decoder.split(&body, &FILE);
                self.decoder.refuse(&rest, &FILE);
                known.blocks
            }
            Err(detail) => {
                self.decoder.report(Diagnostic::error("Failed to read file", detail));
                Rc::default()
            }
        };
        self.module.incomplete |= self.decoder.error_count() > errors;
        blocks
    }

    fn declare(&mut self, block: &Block) {
        let Self { decoder, module, .. } = self;
        let header = block.header;
        match &*block.type_name.text {
            "terraform" => decoder.settings(block, &mut self.settings),
            "provider" => self.provider(block),
            "variable" => {
                let base = module.variables.get(&block.labels[0].text);
                let variable = decoder.variable(block, base);
                let entry = (variable.name.clone(), variable);
                add(
                    decoder,
                    &mut module.variables,
                    entry,
                    "Duplicate variable declaration",
                    header,
                );
            }
            "locals" => {
                for local in decoder.locals(block) {
                    let (span, entry) = (local.declaration.span, (local.name.clone(), local));
                    add(
                        decoder,
                        &mut module.locals,
                        entry,
                        "Duplicate local value definition",
                        span,
                    );
                }
            }
            "output" => {
                let output = decoder.output(block);
                let entry = (output.name.clone(), output);
                add(decoder, &mut module.outputs, entry, "Duplicate output definition", header);
            }
            "module" => {
                let call = decoder.module_call(block);
                let entry = (call.name.clone(), call);
                module.incomplete |=
                    !add(decoder, &mut module.calls, entry, "Duplicate module call", header);
            }
            "resource" => self.resource(block, Mode::Managed),
            "data" => self.resource(block, Mode::Data),
            "ephemeral" => self.resource(block, Mode::Ephemeral),
            "check" => self.check(block),
            "action" => {
                decoder.warning("Actions are not simulated", message!("config-action"), header)
            }
            "required_providers" => {
                let detail = message!("config-required-providers-outside");
                decoder.error("Invalid required_providers block", detail, block.type_name.span);
            }
            _ => self.refactoring(block),
        }
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    fn provider(&mut self, block: &Block) {
        let Some(provider) = self.decoder.provider(block) else { return };
        let entry = (provider.full_name(), provider);
        let title = "Duplicate provider configuration";
        add(self.decoder, &mut self.providers, entry, title, block.header);
    }

    fn resource(&mut self, block: &Block, mode: Mode) {
        let resource = self.decoder.resource(block, mode, None);
        self.add_resource(resource);
    }

    fn add_resource(&mut self, resource: Resource) {
        let noun = match resource.address.mode {
            Mode::Managed => "resource",
            Mode::Data => "data",
            Mode::Ephemeral => self.decoder.worded("ephemeral", "ephemeral resource"),
        };
        let title = format!("Duplicate {noun} \"{}\" configuration", resource.address.type_name);
        let (header, entry) = (resource.declaration.header, (resource.address.clone(), resource));
        self.module.incomplete |=
            !add(self.decoder, &mut self.module.resources, entry, title, header);
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    fn check(&mut self, block: &Block) {
        let (check, data) = self.decoder.check(block);
        let title = format!("Duplicate check \"{}\" configuration", check.name);
        let entry = (check.name.clone(), check);
        if add(self.decoder, &mut self.module.checks, entry, title, block.header)
            && let Some(data) = data
        {
            self.add_resource(data);
        }
    }

    /// Without a `moved` or `removed` block that was meant to be there, a destroy may be false.
    #[inline(never)] // Named in app/worker/parts.txt.
    fn refactoring(&mut self, block: &Block) {
        let Self { decoder, module, .. } = self;
        let kept = match &*block.type_name.text {
            "moved" => decoder.moved(block).map(|moved| module.moved.push(moved)),
            "removed" => decoder.removed(block).map(|removed| module.removed.push(removed)),
            _ => decoder.import(block).map(|import| self.import(import)),
        };
        self.module.incomplete |= kept.is_none();
    }

    fn import(&mut self, import: Import) {
        let Some(instance) = literal_target(&import).filter(|it| !self.imported.insert(it.clone()))
        else {
            return self.module.imports.push(import);
        };
        let calls: String = instance.module.calls().map(|name| format!("module.{name}.")).collect();
        let (address, span) = self.decoder.worded(
            (format!("{calls}{}", instance.resource), import.to.span),
            (instance.to_string(), import.declaration.header),
        );
        let title =
            format!("Duplicate import configuration for {}", crate::value::go_quote(&address));
        self.decoder.error(
            title,
            message!("config-import-repeated", name = instance.to_string()),
            span,
        );
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    fn apply_override(&mut self, block: &Block) {
        let keyword = &*block.type_name.text;
        let (shape, missing) = match keyword {
            "variable" => (&decode::VARIABLE, "Missing base variable declaration to override"),
            "output" => (&decode::OUTPUT, "Missing base output definition to override"),
            "module" => (&decode::MODULE_CALL, "Missing module call to override"),
            "provider" => (&decode::PROVIDER, "Missing base provider configuration for override"),
            "resource" => (&decode::RESOURCE, "Missing resource to override"),
            "data" => (&decode::READ_ONLY, "Missing data resource to override"),
            "ephemeral" => (&decode::READ_ONLY, "Missing ephemeral resource to override"),
            "locals" => return self.override_locals(block),
            "check" | "moved" | "import" | "removed" => return self.refuse_override(block),
            _ => return self.declare(block),
        };
        let identity = identity(block);
        let merged = match self.written.get(&identity) {
            Some(base) => overrides::merge(self.decoder, base, block, shape),
            // A default provider configuration exists even where it is not written.
            None if keyword == "provider" && block.body.attribute("alias").is_none() => {
                block.clone()
            }
            None => {
                let detail = message!("config-override-missing", name = identity[1..].join("."));
                return self.decoder.error(missing, detail, block.header);
            }
        };
        self.declare(&merged);
        self.written.insert(identity, merged);
    }

    fn override_locals(&mut self, block: &Block) {
        for local in self.decoder.locals(block) {
            if let Some(base) = self.module.locals.get_mut(&local.name) {
                *base = local;
            } else {
                let title = "Missing base local value definition to override";
                let detail = message!("config-override-missing", name = local.name);
                self.decoder.error(title, detail, local.declaration.span);
            }
        }
    }

    fn refuse_override(&mut self, block: &Block) {
        let keyword = &*block.type_name.text;
        let title = match keyword {
            "check" => Some("Can't override check blocks"),
            "moved" => Some("Cannot override 'moved' blocks"),
            "import" => Some("Cannot override 'import' blocks"),
            _ => self.decoder.worded(None, Some("Cannot override 'Removed' blocks")),
        };
        let detail = message!("config-override-unsupported", name = keyword);
        match title {
            Some(title) => {
                self.module.incomplete = true;
                self.decoder.error(title, detail, block.header);
            }
            // Terraform drops it without a word, and then destroys what it was meant to keep.
            None => self.decoder.warning("Block has no effect", detail, block.header),
        }
    }
}

/// Declares a name. Outside an override a second declaration is reported, and the first stays.
fn add<K: Ord + ToString, V>(
    decoder: &mut Decoder,
    declared: &mut BTreeMap<K, V>,
    (name, declaration): (K, V),
    title: impl Into<Cow<'static, str>>,
    span: Span,
) -> bool {
    let is_repeat = decoder.overriding.is_none() && declared.contains_key(&name);
    if is_repeat {
        decoder.error(title, message!("config-declared-twice", name = name.to_string()), span);
    } else {
        declared.insert(name, declaration);
    }
    !is_repeat
}

/// The instance that an import names, if every key is written out.
fn literal_target(Import { to, .. }: &Import) -> Option<ResourceInstance> {
    let key = |key: &Option<Expression>| key.as_ref().map_or(Some(Key::None), Expression::as_key);
    let steps =
        to.calls.iter().map(|(name, it)| Some(ModuleStep { name: name.clone(), key: key(it)? }));
    let module = steps.collect::<Option<_>>()?;
    Some(ResourceInstance { module, resource: to.resource.clone(), key: key(&to.key)? })
}
