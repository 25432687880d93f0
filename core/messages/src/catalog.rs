use std::cell::OnceCell;
use std::rc::Rc;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use include_dir::{Dir, File, include_dir};

use crate::{Argument, Message};

const ENGLISH: &[&str] = &[
    include_str!("../en/analysis.ftl"),
    include_str!("../en/assist.ftl"),
    include_str!("../en/causes.ftl"),
    include_str!("../en/caveats.ftl"),
    include_str!("../en/config.ftl"),
    include_str!("../en/eval.ftl"),
    include_str!("../en/functions.ftl"),
    include_str!("../en/hints.ftl"),
    include_str!("../en/input.ftl"),
    include_str!("../en/lesson.ftl"),
    include_str!("../en/pitfalls.ftl"),
    include_str!("../en/placeholders.ftl"),
    include_str!("../en/modules.ftl"),
    include_str!("../en/plan.ftl"),
    include_str!("../en/provider.ftl"),
    include_str!("../en/real-plan.ftl"),
    include_str!("../en/render.ftl"),
    include_str!("../en/review.ftl"),
    include_str!("../en/rewrite.ftl"),
    include_str!("../en/rules.ftl"),
    include_str!("../en/state.ftl"),
    include_str!("../en/syntax.ftl"),
    include_str!("../en/testing.ftl"),
];

/// The Fluent entries of one language.
pub struct Catalog {
    bundle: FluentBundle<Rc<FluentResource>>,
    resources: Vec<Rc<FluentResource>>,
    /// Files for what `bundle` lacks, each parsed when it is first needed: parsing them all would
    /// take longer than a small plan does.
    english: Vec<(&'static str, OnceCell<Catalog>)>,
}

impl Catalog {
    /// The engine's explanations in English.
    pub fn english() -> Self {
        ENGLISH.iter().fold(Self::empty("en"), |catalog, entries| catalog.with_english(entries))
    }

    /// Adds a file of English entries that refer only to each other.
    #[must_use]
    pub fn with_english(mut self, entries: &'static str) -> Self {
        self.english.push((entries, OnceCell::new()));
        self
    }

    /// The same in Russian. A page that may not need them fetches the entries instead.
    pub fn russian() -> Self {
        static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/ru");
        let entries: Vec<_> = FILES.files().filter_map(File::contents_utf8).collect();
        Self::english().translated("ru", &entries.join("\n"))
    }

    /// For a host that brings all the entries itself.
    pub fn empty(language: &str) -> Self {
        let mut bundle = FluentBundle::new(vec![language.parse().unwrap_or_default()]);
        // Isolation marks would end up in terminals and in text that people copy.
        bundle.set_use_isolating(false);
        Self { bundle, resources: Vec::new(), english: Vec::new() }
    }

    /// Adds a host's own entries.
    #[must_use]
    pub fn with(mut self, entries: &str) -> Self {
        // These may refer to any of the English ones.
        for (english, _) in std::mem::take(&mut self.english) {
            self.add(english);
        }
        self.add(entries);
        self
    }

    fn add(&mut self, entries: &str) {
        let (Ok(resource) | Err((resource, _))) = FluentResource::try_new(entries.to_owned());
        let resource = Rc::new(resource);
        self.bundle.add_resource_overriding(resource.clone());
        self.resources.push(resource);
    }

    /// Switches to a language's plural rules and entries. What those lack stays as it was.
    #[must_use]
    pub fn translated(self, language: &str, entries: &str) -> Self {
        let mut catalog = Self::empty(language);
        (catalog.resources, catalog.english) = (self.resources, self.english);
        for resource in &catalog.resources {
            catalog.bundle.add_resource_overriding(resource.clone());
        }
        catalog.with(entries)
    }

    /// Whether there is an entry for the message, and for each message inside it.
    pub fn has(&self, message: &Message) -> bool {
        let has_inner = |(_, argument): &(_, Argument)| match argument {
            Argument::Message(inner) => self.has(inner),
            Argument::Text(_) | Argument::Count(_) => true,
        };
        self.holder(&message.code).is_some() && message.arguments.iter().all(has_inner)
    }

    fn holder(&self, code: &str) -> Option<&Self> {
        let parsed = self.english.iter().filter_map(|(_, parsed)| parsed.get());
        [self].into_iter().chain(parsed).find(|it| it.bundle.has_message(code)).or_else(|| {
            let start = ["\n", code, " ="].concat();
            let (entries, parsed) = self.english.iter().find(|(it, _)| it.contains(&start))?;
            Some(parsed.get_or_init(|| Self::empty("en").with(entries)))
        })
    }

    /// Puts a message into words. One without an entry reads as its code.
    pub fn format(&self, message: &Message) -> String {
        let bundle = &self.holder(&message.code).unwrap_or(self).bundle;
        let Some(pattern) = bundle.get_message(&message.code).and_then(|entry| entry.value())
        else {
            return message.code.to_string();
        };
        let mut arguments = FluentArgs::new();
        for (name, argument) in &message.arguments {
            match argument {
                Argument::Text(text) => arguments.set(name.as_ref(), text.as_str()),
                Argument::Count(count) => arguments.set(name.as_ref(), *count),
                Argument::Message(inner) => arguments.set(name.as_ref(), self.format(inner)),
            }
        }
        bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned()
    }
}
