//! Follows module calls from the root, reading each folder once.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::decode::{Decoder, missing_item};
use super::folder::module_files;
use super::module_source::{Installed, ModuleSource};
use super::statics::Statics;
use super::{
    Assignment, Config, Constraint, Input, Missing, Module, ModuleCall, ModuleId, Node, Origin,
    Variable,
};
use super::{inputs, module, wiring};
use crate::diag::{Diagnostic, merge_repeats};
use crate::functions::Context;
use crate::limits::{self, Exceeded};
use crate::source::{FileError, Span, path};
use crate::syntax::{Attribute, Expression, references};
use crate::{Message, message};

/// Reads the project in `context.sources`. Whatever is wrong with one block, the others are kept.
pub fn load(context: &Context, assignments: &[Assignment]) -> (Config, Vec<Diagnostic>) {
    load_root(context, ".", &mut |decoder, root| inputs::read(decoder, root, assignments))
}

/// Gives the root module its variables' values. A test also adds its `provider` blocks.
type Prepare<'a> = dyn FnMut(&mut Decoder, &mut Rc<Module>) -> BTreeMap<Rc<str>, Input> + 'a;

/// As [`load`], with any folder as the root module.
pub fn load_root(
    context: &Context,
    folder: &str,
    prepare: &mut Prepare,
) -> (Config, Vec<Diagnostic>) {
    let mut loader = Loader {
        decoder: Decoder::new(context),
        config: Config {
            nodes: Vec::new(),
            inputs: [].into(),
            has_syntax_error: false,
            origins: Vec::new(),
        },
        folders: HashMap::new(),
        installed: Installed::read(&context.sources),
        statics: Statics::default(),
        repeated: 0,
    };
    loader.add_root(folder.into(), prepare);
    let mut next = 0;
    while next < loader.config.nodes.len() {
        loader.add_children(ModuleId(next));
        next += 1;
    }
    let Loader { mut decoder, mut config, .. } = loader;
    wiring::check(&mut decoder, &config);
    config.has_syntax_error = decoder.has_syntax_error;
    (config, merge_repeats(decoder.diagnostics))
}

struct Loader<'a> {
    decoder: Decoder<'a>,
    config: Config,
    folders: HashMap<Rc<str>, Rc<Module>>,
    installed: Installed,
    statics: Statics,
    /// Declarations in folders that are called more than once, counted at every further call.
    repeated: usize,
}

impl Loader<'_> {
    fn add_root(&mut self, folder: Rc<str>, prepare: &mut Prepare) {
        let mut module = self.read(&folder).unwrap_or_else(|error| {
            let title = "Failed to read module directory";
            self.decoder.report(Diagnostic::error(title, error.explain(&folder)));
            Rc::new(Module { incomplete: true, ..Module::default() })
        });
        self.config.inputs = prepare(&mut self.decoder, &mut module);
        module.outputs.values().for_each(|output| self.decoder.root_output(output));
        let (calls, children) = Default::default();
        self.config.nodes.push(Node {
            parent: None,
            calls,
            folder,
            children,
            module,
            missing: None,
        });
    }

    fn read(&mut self, folder: &Rc<str>) -> Result<Rc<Module>, FileError> {
        if let Some(module) = self.folders.get(folder) {
            return Ok(module.clone());
        }
        let decoder = &mut self.decoder;
        let files = module_files(decoder.context.sources.files(), folder, decoder.dialect)?;
        let module = match self.config.nodes.is_empty() {
            true => Rc::new(module::read(decoder, &files).0),
            false => module::read_called(decoder, folder, &files),
        };
        Ok(self.folders.entry(folder.clone()).or_insert(module).clone())
    }

    fn add_children(&mut self, parent: ModuleId) {
        let caller = self.config.node(parent).module.clone();
        for call in caller.calls.values() {
            let mut calls = self.config.node(parent).calls.clone();
            calls.push(call.name.clone());
            let (folder, module, missing) = match self.find(parent, call, &calls) {
                Ok((folder, module)) => {
                    self.check_arguments(parent, call, &module);
                    (folder, module, None)
                }
                Err(missing) => {
                    let nothing = Module { incomplete: true, ..Module::default() };
                    ("".into(), Rc::new(nothing), Some(missing))
                }
            };
            let id = ModuleId(self.config.nodes.len());
            let children = [].into();
            self.config.nodes.push(Node {
                parent: Some(parent),
                calls,
                folder,
                children,
                module,
                missing,
            });
            self.config.nodes[parent.0].children.insert(call.name.clone(), id);
        }
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    fn find(
        &mut self,
        parent: ModuleId,
        call: &ModuleCall,
        calls: &[Rc<str>],
    ) -> Result<(Rc<str>, Rc<Module>), Missing> {
        let written = call.source.as_ref().ok_or(Missing::Failed)?;
        let version = match &call.version {
            Some(version) => self.version(parent, version),
            None => Ok(None),
        };
        let source =
            self.statics.text(&mut self.decoder, &self.config, parent, written, "source")?;
        let source = source.unwrap_or_default();
        let origin = version.clone().ok().map(|version| Origin { source: source.clone(), version });
        self.config.origins.resize_with(self.config.nodes.len(), || None);
        self.config.origins.push(origin);
        let folder: Rc<str> = match (ModuleSource::parse(&source), &version) {
            (Some(ModuleSource::Local(relative)), Ok(None)) => {
                path::join(&self.config.node(parent).folder, &relative).into()
            }
            (Some(ModuleSource::Registry), _) | (Some(ModuleSource::Remote), Ok(None)) => {
                return self.find_installed(parent, call, calls, source, version?.as_ref());
            }
            (None, Ok(None)) => {
                let detail = message!("config-source-invalid", source = source);
                return Err(self.fail("Invalid module source address", detail, written.span));
            }
            _ => {
                let title = "Invalid registry module source address";
                return Err(self.fail(title, message!("config-source-unversioned"), written.span));
            }
        };
        self.admit(parent, call, &folder)?;
        let module = self.read(&folder).map_err(|error| {
            let detail = match error {
                FileError::Missing => message!("config-folder-missing", path = &folder),
                other => other.explain(&folder),
            };
            self.fail("Unreadable module directory", detail, written.span)
        })?;
        Ok((folder, module))
    }

    fn find_installed(
        &mut self,
        parent: ModuleId,
        call: &ModuleCall,
        calls: &[Rc<str>],
        source: Rc<str>,
        version: Option<&Constraint>,
    ) -> Result<(Rc<str>, Rc<Module>), Missing> {
        let key = calls.join(".");
        let folder: Option<Rc<str>> = self.installed.folder(&key, &source, version).map(Rc::from);
        let other = self.installed.held_for(&key, &source).filter(|_| folder.is_none());
        let detail = match other {
            Some(held) => message!("config-module-outdated", name = &call.name, installed = held),
            None => message!("config-module-not-installed", name = &call.name, source = &source),
        };
        if let Some(folder) = folder {
            self.admit(parent, call, &folder)?;
            if let Ok(module) = self.read(&folder) {
                return Ok((folder, module));
            }
        }
        self.decoder.warning("Module not installed", detail, call.declaration.header);
        Err(Missing::NotInstalled { source })
    }

    fn fail(&mut self, title: impl Into<String>, detail: Message, span: Span) -> Missing {
        self.decoder.error(title.into(), detail, span);
        Missing::Failed
    }

    /// Refuses a call that would make the tree too deep, too wide or endless.
    fn admit(&mut self, parent: ModuleId, call: &ModuleCall, folder: &str) -> Result<(), Missing> {
        let is_fixed =
            |call: &ModuleCall| call.source.as_ref().is_some_and(|it| references(it).is_empty());
        let config = &self.config;
        // Calls with fixed sources that lead back to a folder will do so again and again.
        let mut callers = std::iter::successors(is_fixed(call).then_some(parent), |&id| {
            config.node(id).parent.filter(|_| config.call(id).is_some_and(is_fixed))
        });
        let exceeded = if config.node(parent).calls.len() >= limits::MODULE_DEPTH
            || callers.any(|id| &*config.node(id).folder == folder)
        {
            Exceeded::ModuleDepth
        } else {
            self.repeated += self.folders.get(folder).map_or(0, |module| declarations(module));
            if self.repeated <= limits::REPEATED_DECLARATIONS {
                return Ok(());
            }
            Exceeded::RepeatedDeclarations
        };
        self.decoder.report(Diagnostic::limit(exceeded).at(call.declaration.header));
        Err(Missing::Failed)
    }

    fn version(
        &mut self,
        module: ModuleId,
        written: &Expression,
    ) -> Result<Option<Constraint>, Missing> {
        let text =
            self.statics.text(&mut self.decoder, &self.config, module, written, "version")?;
        let Some(text) = text else { return Ok(None) };
        self.decoder.parse_constraint(Some(&text), written.span).map(Some).ok_or(Missing::Failed)
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    fn check_arguments(&mut self, parent: ModuleId, call: &ModuleCall, module: &Module) {
        let variables = &module.variables;
        for variable in
            variables.values().filter(|it| it.default.is_none() && !it.declaration.broken)
        {
            if !call.arguments.contains_key(&variable.name) && !call.declaration.broken {
                let detail = message!("config-module-argument-missing", name = &variable.name);
                let span = missing_item(&call.body, call.declaration.header);
                self.decoder.error("Missing required argument", detail, span);
            }
        }
        for Attribute { name, value } in call.arguments.values() {
            if let Some(variable) = variables.get(&name.text) {
                self.check_argument(parent, variable, value);
            } else if !module.incomplete {
                let detail = message!("config-module-argument-unsupported", name = &name.text);
                let error = Diagnostic::error(call.body.unsupported_argument_title(), detail);
                let meta = super::decode::MODULE_CALL.arguments(self.decoder.dialect);
                let declared =
                    meta.map(|name| name as &str).chain(variables.keys().map(|name| &**name));
                self.decoder.report(error.at(name.span).suggest(&name.text, name.span, declared));
            }
        }
    }

    fn check_argument(&mut self, parent: ModuleId, variable: &Variable, written: &Expression) {
        self.decoder.warn_of_ignored_attributes(variable, written);
        if variable.constant {
            let value = self.statics.evaluate(&mut self.decoder, &self.config, parent, written);
            if !value.is_wholly_known() && !value.has_failed() {
                let detail = message!("config-const-unknown", name = &variable.name);
                self.decoder.error("Const variables must be known", detail, written.span);
            }
        }
    }
}

fn declarations(module: &Module) -> usize {
    // A place in the tree costs about as much as this many declarations do.
    const CALL: usize = 20;
    let Module { variables, locals, outputs, resources, calls, moved, .. } = module;
    let arguments: usize = calls.values().map(|call| CALL + call.arguments.len()).sum();
    variables.len() + locals.len() + outputs.len() + resources.len() + moved.len() + arguments
}
