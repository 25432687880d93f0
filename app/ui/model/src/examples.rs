//! The projects in the Examples menu.

use planground_messages::{Message, message};
use planground_protocol::{File, Project, Step};

type Files = &'static [(&'static str, &'static str)];

#[derive(Clone, Debug)]
pub struct Example {
    pub title: Message,
    files: Files,
    /// The version that is already applied, if the example starts from one.
    before: Option<Files>,
}

macro_rules! files {
    ($folder:literal: $($path:literal),+) => {
        &[$(($path, include_str!(concat!("../examples/", $folder, "/", $path)))),+]
    };
}

/// An example whose `before.tf` is already applied.
macro_rules! edited {
    ($title:expr, $folder:literal) => {
        Example {
            before: Some(&[("main.tf", include_str!(concat!("../examples/", $folder, "/before.tf")))]),
            ..Example::new($title, files!($folder: "main.tf"))
        }
    };
}

impl Example {
    const fn new(title: Message, files: Files) -> Self {
        Self { title, files, before: None }
    }

    /// What a first visit opens on.
    pub fn first() -> Self {
        Self::new(message!("ui-example-remove-element"), files!("remove-element": "main.tf"))
    }

    pub fn all() -> Vec<Self> {
        vec![
            Self::first(),
            Self::new(message!("ui-example-buckets"), files!("buckets": "main.tf")),
            edited!(message!("ui-example-moved"), "moved"),
            Self::new(message!("ui-example-unknown-keys"), files!("unknown-keys": "main.tf")),
            Self::new(message!("ui-example-dynamic-blocks"), files!("dynamic-blocks": "main.tf")),
            Self::new(
                message!("ui-example-modules"),
                files!("modules": "main.tf", "network/main.tf"),
            ),
            edited!(message!("ui-example-google"), "google"),
            edited!(message!("ui-example-azure"), "azure"),
            edited!(message!("ui-example-kubernetes"), "kubernetes"),
            Self::new(message!("ui-example-scale"), files!("scale": "main.tf")),
            Self::new(message!("ui-example-empty"), &[("main.tf", "")]),
        ]
    }

    pub fn project(&self, seed: u32, clock: i64) -> Project {
        let applied = self.before.into_iter().map(step).collect();
        Project { seed, clock, applied, current: step(self.files), ..Project::default() }
    }
}

pub(crate) fn step(files: &[(&str, &str)]) -> Step {
    let file = |(path, text): &(&str, &str)| File { path: (*path).into(), text: (*text).into() };
    Step { files: files.iter().map(file).collect(), ..Step::default() }
}
