//! Writes random expressions from `grammar.txt`. Some holes get the wrong kind on purpose.

use std::collections::HashMap;

const GRAMMAR: &str = include_str!("grammar.txt");
const DEPTH: usize = 3;
/// One hole in this many is filled with anything at all.
const ILL_TYPED: usize = 16;
/// The kinds that hold values of every sort; the others only make sense in their own holes.
const GENERAL_KINDS: [&str; 12] = ["s", "n", "i", "b", "ls", "ln", "o", "lo", "ms", "m", "l", "x"];

/// An expression, and those that fill its holes. Each can be evaluated alone.
pub struct Sample {
    pub text: String,
    /// The line of the grammar that it came from.
    pub form: &'static str,
    pub parts: Vec<Sample>,
}

pub struct Generator {
    forms: HashMap<&'static str, Vec<&'static str>>,
    random: fastrand::Rng,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        let mut forms: HashMap<_, Vec<_>> = HashMap::new();
        for section in GRAMMAR.split("\n\n") {
            let mut lines = section.lines().filter(|line| !line.starts_with('#'));
            if let Some(heading) = lines.next() {
                forms.insert(heading.trim_matches(['[', ']']), lines.collect());
            }
        }
        Self { forms, random: fastrand::Rng::with_seed(seed) }
    }

    pub fn sample(&mut self) -> Sample {
        let kind = self.pick(&GENERAL_KINDS);
        self.of_kind(kind, DEPTH)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.u32(..choices.len() as u32) as usize]
    }

    fn of_kind(&mut self, kind: &str, depth: usize) -> Sample {
        let is_alias =
            |form: &str| form.strip_prefix('@').is_some_and(|k| self.forms.contains_key(k));
        let wants_leaf = depth == 0 || (depth < DEPTH && self.random.u8(..3) == 0);
        let fits = |form: &&str| is_alias(form) || form.contains('@') != wants_leaf;
        let mut choices: Vec<_> = self.forms[kind].iter().copied().filter(fits).collect();
        if choices.is_empty() {
            choices.clone_from(&self.forms[kind]);
        }
        let form = self.pick(&choices);
        match form.strip_prefix('@').filter(|alias| self.forms.contains_key(alias)) {
            Some(alias) => self.of_kind(alias, depth),
            None => self.fill(form, depth.saturating_sub(1)),
        }
    }

    fn fill(&mut self, form: &'static str, depth: usize) -> Sample {
        let mut pieces = form.split('@');
        let text = pieces.next().unwrap_or_default().to_owned();
        let mut sample = Sample { text, form, parts: Vec::new() };
        for piece in pieces {
            let rest = piece.trim_start_matches(|c: char| c.is_ascii_lowercase());
            let kind = &piece[..piece.len() - rest.len()];
            let misfits = GENERAL_KINDS.contains(&kind) && self.random.u32(..ILL_TYPED as u32) == 0;
            let part = self.of_kind(if misfits { "x" } else { kind }, depth);
            let is_delimited = sample.text.trim_end().ends_with(['(', '[', '{', ','])
                && rest.trim_start().starts_with([')', ']', '}', ',']);
            let is_atom = part.parts.is_empty()
                && !part.text.starts_with(|c: char| c == '-' || c.is_ascii_digit());
            match is_delimited || is_atom {
                true => sample.text.extend([&part.text, rest]),
                false => sample.text.extend(["(", &part.text, ")", rest]),
            }
            sample.parts.extend((kind != "type").then_some(part));
        }
        sample
    }
}
