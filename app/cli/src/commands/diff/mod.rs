//! `planground diff`

mod folder;
mod operands;
mod repository;
mod text;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use planground_api::answers::Deployment;
use planground_api::{Assignment, Comparison, FILE_BYTES, Failure, ProviderData, Scope, message};

use super::Command;
use crate::Status;
use crate::arguments::{Arguments, Flag};
use crate::install::Downloader;
use crate::review::{REVIEW_FLAGS, Reporting};
use crate::terminal::Terminal;
use crate::{progress, root_module};
use operands::Operands;

pub const COMMAND: Command = Command {
    name: "diff",
    summary: message!("cli-diff-summary"),
    help: message!("cli-diff-help"),
    flags: &[
        REVIEW_FLAGS,
        &[
            Flag::Valued("dialect"),
            Flag::Switch("init"),
            Flag::Valued("root"),
            Flag::Valued("var"),
            Flag::Valued("var-file"),
            Flag::Valued("workspace"),
        ],
    ],
    run,
};

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Failure> {
    let reporting = Reporting::read(arguments)?;
    let Operands { base, head, tops } = operands::read(&arguments.operands)?;
    let comparison = Comparison::new(base, head, scope(arguments, &tops)?, ProviderData::bundled())
        .map_err(|reason| Failure::new("Nothing to compare", reason))?;
    if arguments.is_on("init") {
        let mut downloader = Downloader::new(terminal, root_module::dialect(arguments)?)?;
        comparison.install_modules(&mut |call| downloader.download(call)?.into_memory())?;
    }
    let report =
        |it: Deployment| progress::report(message!("cli-progress-comparing", name = it.name()));
    let mut compared = comparison.run_watched(&report).map_err(root_module::lacks_data)?;
    for one in &mut compared {
        if let Some(deployment) = &one.review.deployment {
            progress::report(message!("cli-progress-patching", name = deployment.name()));
        }
        comparison.suggest_patches(std::slice::from_mut(one));
    }
    let reviews: Vec<_> = compared.iter().map(|it| &it.review).collect();
    if terminal.wants_json {
        terminal.print_json(&Comparison::json(&compared, &terminal.catalog))?;
    } else if reporting.wants_markdown {
        reporting.print_markdown(&reviews, terminal)?;
        compared.iter().for_each(|it| terminal.report(&it.diagnostics.clone().only_errors()));
    } else {
        text::print(&compared, terminal)?;
    }
    let is_readable = compared.iter().all(|it| it.is_readable);
    Ok(if is_readable { reporting.status(&reviews, terminal) } else { Status::Failed })
}

fn scope(arguments: &Arguments, tops: &[PathBuf]) -> Result<Scope, Failure> {
    let mut scope = Scope { options: root_module::common_options(arguments)?, ..Scope::default() };
    let flags = arguments.all("var").map(|flag| Assignment::Flag(flag.to_owned()));
    scope.options.variables.extend(flags);
    scope.workspaces = arguments.all("workspace").map(str::to_owned).collect();
    scope.roots =
        arguments.all("root").map(|it| from_top(it, tops).unwrap_or(it.to_owned())).collect();
    for name in arguments.all("var-file") {
        let path = match from_top(name, tops).filter(|_| Path::new(name).is_file()) {
            Some(path) => path,
            None if Path::new(name).exists() => {
                let ending = if name.ends_with(".json") { ".json" } else { "" };
                let given = format!("<{name}>{ending}");
                scope.given.insert(given.clone(), read_values(name)?.into());
                given
            }
            None => name.to_owned(),
        };
        scope.var_files.push(path);
    }
    Ok(scope)
}

/// The path from a revision's top of something that is there on disk.
fn from_top(name: &str, tops: &[PathBuf]) -> Option<String> {
    let real = Path::new(name).canonicalize().ok()?;
    tops.iter().find_map(|top| folder::name_in(top, &real))
}

/// A file outside both revisions, or a pipe.
fn read_values(name: &str) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let read =
        File::open(name).and_then(|it| it.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| root_module::unreadable_values(name, &error))
}
