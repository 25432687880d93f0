//! Asks the worker what the page would.

mod advice;
#[expect(dead_code, reason = "the worker takes steps as the page writes them")]
#[path = "../../../../core/tests/suite/cases/casefile.rs"]
mod casefile;
mod compare;
#[path = "../../../../core/tests/suite/histories/generate/mod.rs"]
mod generate;
mod keystrokes;
mod plans;
mod secrets;
mod wasm;

use std::path::{Path, PathBuf};

use planground_protocol::{Edit, File, Project, Reply, Report, Request, Step};
use planground_worker::{Needs, Worker};

const NAMES: &str = r#"
locals {
  names = ["alpha", "beta", "gamma"]
}
resource "terraform_data" "by_index" {
  count            = length(local.names)
  triggers_replace = local.names[count.index]
}
"#;

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A worker, and the project that its page holds.
#[derive(Default)]
struct Page {
    worker: Worker,
    project: Project,
}

impl Page {
    fn with(text: &str) -> Self {
        let mut page = Self::default();
        page.write(text);
        page
    }

    fn write(&mut self, text: &str) {
        let files = vec![File { path: "main.tf".into(), text: text.into() }];
        self.project.current = Step { files, ..Step::default() };
    }

    /// Makes edits to `main.tf`, as the editor counts.
    fn edit(&mut self, edits: &[Edit]) {
        let text = self.project.current.files[0].text.replace("\r\n", "\n");
        let (mut units, mut edits): (Vec<_>, _) = (text.encode_utf16().collect(), edits.to_vec());
        edits.sort_by_key(|edit| edit.span.from);
        for Edit { span, text } in edits.iter().rev() {
            units.splice(span.from as usize..span.to as usize, text.encode_utf16());
        }
        self.write(&String::from_utf16(&units).expect("whole characters"));
    }

    fn apply(&mut self) {
        self.project.applied.push(self.project.current.clone());
    }

    fn ask(&mut self, request: &Request) -> Reply {
        loop {
            let Needs(paths) = match self.worker.answer(request) {
                Ok(reply) => return reply,
                Err(needs) => needs,
            };
            for path in paths {
                let bytes = std::fs::read(workspace().join("core/providers").join(&path));
                self.worker.add_shard(&path, &bytes.expect("a shard")).expect("a sound shard");
            }
        }
    }

    fn plan(&mut self) -> Report {
        match self.ask(&Request::Plan(self.project.clone())) {
            Reply::Plan(report) => *report,
            other => panic!("{other:?}"),
        }
    }

    /// Everything that can be asked about a report without changing the text.
    fn questions(&self, report: &Report) -> Vec<Request> {
        let mut requests =
            vec![Request::PlanText, Request::State, Request::Renames, Request::Causes];
        for block in &report.blocks {
            for address in block.rows.iter().take(3).map(|row| row.address.clone()) {
                requests.push(Request::Why { address: address.clone(), path: Vec::new() });
                requests.push(Request::Details { address });
            }
        }
        requests
    }
}

fn totals(report: &Report) -> [usize; 3] {
    [report.totals.add, report.totals.change, report.totals.destroy]
}
