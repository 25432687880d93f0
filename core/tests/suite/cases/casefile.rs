//! Reads `.case` and `.exprs` files, which `docs/cases.md` describes.

use std::collections::BTreeMap;
use std::rc::Rc;

use planground_core::config::Assignment;
use planground_core::dialect::Dialect;
use planground_core::engine::Options;
use planground_core::source::MemoryFiles;
use planground_core::state::State;

#[derive(Clone, Default)]
pub struct Step {
    pub applies: bool,
    pub flags: Vec<String>,
    pub files: BTreeMap<String, String>,
}

impl Step {
    /// In a folder of the same name as when recorded, since modules read `basename(path.cwd)`.
    pub fn project(&self) -> Rc<MemoryFiles> {
        let files = self.files.iter().map(|(name, text)| (format!("case/{name}"), text));
        Rc::new(MemoryFiles::new(files).rooted_at("case"))
    }

    /// The file that `--state` names.
    pub fn state(&self) -> Option<State> {
        let name = self.flags.iter().find_map(|flag| flag.strip_prefix("--state="))?;
        Some(State::parse(&self.files[name]).expect("a readable state"))
    }

    pub fn options(&self, dialect: Dialect) -> Options {
        let mut options = Options { dialect, ..Options::default() };
        for flag in &self.flags {
            let (name, value) = flag.split_once('=').unwrap_or((flag, ""));
            match name.trim_start_matches('-') {
                "var" => options.variables.push(Assignment::Flag(value.into())),
                "var-file" => options.variables.push(Assignment::File(value.into())),
                "target" => options.targets.push(value.into()),
                "exclude" => options.excludes.push(value.into()),
                "replace" => options.replace.push(value.into()),
                "destroy" => options.destroy = true,
                "state" | "refresh" => {}
                _ => panic!("a case cannot use {flag}"),
            }
        }
        options
    }
}

pub fn steps(text: &str) -> Vec<Step> {
    let mut sections: Vec<(&str, String)> = Vec::new();
    for line in text.split_inclusive('\n') {
        if between(line, "--").or(between(line, "==")).is_some() {
            sections.push((line, String::new()));
        } else if let Some((_, body)) = sections.last_mut() {
            body.push_str(line);
        }
    }
    let (mut steps, mut files) = (Vec::new(), BTreeMap::new());
    for (header, body) in sections {
        if let Some(command) = between(header, "==") {
            let mut flags = shlex::split(command).expect("closed quotes");
            steps.push(Step { applies: flags.remove(0) == "apply", flags, files: files.clone() });
        } else if let Some(name) = between(header, "--") {
            change(&mut files, name, body);
        }
    }
    steps
}

fn between<'a>(line: &'a str, fence: &str) -> Option<&'a str> {
    let line = line.strip_suffix('\n')?.strip_prefix(fence)?.strip_suffix(fence)?;
    line.strip_prefix(' ')?.strip_suffix(' ')
}

fn change(files: &mut BTreeMap<String, String>, header: &str, body: String) {
    if let Some(name) = header.strip_prefix("edit ") {
        let (old, new) =
            body.strip_suffix('\n').unwrap_or(&body).split_once("\n=>").expect("an arrow");
        let text = files.get_mut(name).expect("a file to edit");
        assert_eq!(text.matches(old).count(), 1, "{old:?} must occur once in {name}");
        *text = text.replace(old, new.strip_prefix('\n').unwrap_or(new));
    } else if let Some(name) = header.strip_prefix("delete ") {
        files.remove(name);
    } else {
        files.insert(header.to_owned(), body);
    }
}

/// The configuration in which an `.exprs` file's expressions are evaluated.
pub fn prelude(text: &str) -> Step {
    let prelude = text.rsplit_once("== console ==\n").map_or("", |(prelude, _)| prelude);
    Step { files: [("main.tf".into(), prelude.into())].into(), ..Step::default() }
}
