//! Follows a lesson's blocks in order, carrying files and applies from step to step.

use std::mem::{size_of, take};

use planground_messages::{Message, message};

use super::commands::{self, Command};
use super::markdown::{Block, Content};
use super::patch;
use super::role::{Change, Role};
use crate::{
    Dialect, Fence, Files, Lesson, Mistake, Node, Part, Prose, Run, Scene, Step, Tag, WrongAnswer,
    limits,
};

#[derive(Default)]
pub struct Script {
    lesson: Lesson,
    step: Step,
    /// They change the starter, which is complete only when the step ends.
    solution: Vec<(Change, Fence)>,
    /// Each changes the solution.
    wrong_answers: Vec<(Change, Fence)>,
    allowance: Allowance,
}

/// Keeps a small file from expanding without bound.
#[derive(Default)]
struct Allowance {
    spent: usize,
}

impl Script {
    pub fn new(tool: Option<Dialect>) -> Self {
        Self { lesson: Lesson { tool, ..Lesson::default() }, ..Self::default() }
    }

    pub fn add(&mut self, Block { line, content }: Block) -> Result<(), Mistake> {
        match content {
            Content::Title(title) if self.lesson.title.is_empty() => {
                self.lesson.title = title;
                self.step.line = self.step.line.max(line);
            }
            Content::Title(_) => {
                return Err(Mistake { line, why: message!("lesson-second-title") });
            }
            Content::StepTitle(title) => {
                if !self.step.title.is_empty() {
                    self.end_step()?;
                }
                (self.step.title, self.step.line) = (title, line);
            }
            Content::Prose(nodes) => self.add_prose(nodes),
            Content::Hint(nodes) => self.step.hints.push(nodes),
            Content::Fence(role, fence) => self.add_fence(role, fence, line)?,
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Lesson, Mistake> {
        if self.lesson.title.is_empty() {
            return Err(Mistake { line: 1, why: message!("lesson-title-missing") });
        }
        self.end_step()?;
        Ok(self.lesson)
    }

    fn add_prose(&mut self, nodes: Prose) {
        match self.step.parts.last_mut() {
            Some(Part::Prose(prose)) => prose.extend(nodes),
            _ => self.step.parts.push(Part::Prose(nodes)),
        }
    }

    fn add_fence(&mut self, role: Role, fence: Fence, line: usize) -> Result<(), Mistake> {
        match role {
            Role::File(change) => {
                write(&mut self.step.starter.current.files, change, fence, &mut self.allowance)?;
            }
            Role::Solution(change) => self.solution.push((change, fence)),
            Role::WrongAnswer(change) => self.wrong_answers.push((change, fence)),
            Role::Setup => {
                for (text, line) in fence.text.lines().zip(fence.line..) {
                    self.obey(text, line).map_err(|why| Mistake { line, why })?;
                }
            }
            Role::Check if self.step.check.is_some() => {
                return Err(Mistake { line, why: message!("lesson-second-check") });
            }
            Role::Check => self.step.check = Some(fence),
            Role::Predict => self.step.parts.push(Part::Question(fence)),
            Role::Expected => self.step.expected.push(fence),
            Role::Stated => {
                let shown = Node::Element(Tag::CodeBlock, vec![Node::Text(fence.text.clone())]);
                self.add_prose(vec![shown]);
                self.step.stated.push(fence);
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: &str, line: usize) -> Result<(), Message> {
        let Scene { applied, current } = &mut self.step.starter;
        match commands::read(command, line)? {
            None => {}
            Some(Command::Apply(_)) if applied.len() == limits::APPLIES => {
                return Err(message!("lesson-too-large"));
            }
            Some(Command::Apply(run)) => {
                self.allowance.charge(weight(current), line).map_err(|mistake| mistake.why)?;
                applied.push(Run { files: current.files.clone(), ..run });
            }
            Some(Command::Plan(run)) => *current = Run { files: take(&mut current.files), ..run },
            Some(Command::Remove(paths)) => {
                for path in paths {
                    current.files.remove(&path).ok_or_else(|| no_such_file(&path))?;
                }
            }
            Some(Command::Reset) => self.step.starter = Scene::default(),
        }
        Ok(())
    }

    fn end_step(&mut self) -> Result<(), Mistake> {
        let mut step = take(&mut self.step);
        let Scene { applied, current } = &step.starter;
        let carried = applied.iter().chain([current, current]).map(weight).sum();
        self.allowance.charge(carried, step.line)?;
        let mut files = current.files.clone();
        let has_solution = !self.solution.is_empty();
        for (change, fence) in take(&mut self.solution) {
            write(&mut files, change, fence, &mut self.allowance)?;
        }
        step.solution = has_solution.then(|| files.clone());
        let solved = Run { files, ..Run::default() };
        for (change, fence) in take(&mut self.wrong_answers) {
            let (line, mut files) = (fence.line - 1, solved.files.clone());
            self.allowance.charge(weight(&solved), line)?;
            write(&mut files, change, fence, &mut self.allowance)?;
            step.wrong_answers.push(WrongAnswer { line, files });
        }
        self.step.starter = Scene { applied: applied.clone(), current: solved };
        self.lesson.steps.push(step);
        Ok(())
    }
}

impl Allowance {
    fn charge(&mut self, bytes: usize, line: usize) -> Result<(), Mistake> {
        self.spent = self.spent.saturating_add(bytes);
        match self.spent > limits::EXPANDED_BYTES {
            true => Err(Mistake { line, why: message!("lesson-too-large") }),
            false => Ok(()),
        }
    }
}

/// About the bytes that a copy of it takes.
fn weight(run: &Run) -> usize {
    let files = run.files.iter().flat_map(|(path, text)| [path.len(), text.len()]);
    let variables = run.variables.iter().flat_map(|(name, text)| [name.len(), text.len()]);
    let addresses = run.targets.iter().chain(&run.excludes).chain(&run.replacements);
    let texts = files.chain(variables).chain(addresses.map(String::len));
    size_of::<Run>() + texts.map(|bytes| size_of::<String>() + bytes).sum::<usize>()
}

fn write(
    files: &mut Files,
    Change { path, is_diff }: Change,
    fence: Fence,
    allowance: &mut Allowance,
) -> Result<(), Mistake> {
    let line = fence.line - 1;
    let text = match (is_diff, files.get(&path)) {
        (false, _) => fence.text,
        (true, Some(old)) => patch::apply(old, &fence, |bytes| allowance.charge(bytes, line))?,
        (true, None) => return Err(Mistake { line, why: no_such_file(&path) }),
    };
    files.insert(path, text.into());
    Ok(())
}

fn no_such_file(path: &str) -> Message {
    message!("lesson-file-missing", path = path)
}
