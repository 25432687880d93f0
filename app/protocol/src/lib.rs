//! What the page and its worker say to each other.
//!
//! The page owns the files and their history, and the worker is disposable: a [`Request::Plan`]
//! holds all that a fresh worker needs. Every other request is a question about the last plan.
//! Both sides come from one build, so nothing here is a stored format.

mod first_reply;
mod lesson;

pub use first_reply::FirstReply;
pub use lesson::*;
pub use planground_answers::*;
use planground_lesson::{Fence, Mistake, Question, Shortfall};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Plan(Project),
    /// The attributes behind the [`Row`] with this address.
    Details {
        address: String,
    },
    /// Why a line of a [`Row`]'s attributes, or with an empty address of the outputs, is unknown.
    Why {
        address: String,
        /// The names of the lines that enclose it, and its own.
        path: Vec<String>,
    },
    /// The changes by root cause, and their graph.
    Causes,
    /// What can be done about the [`Row`] with this address.
    Offers {
        address: String,
    },
    /// Whether a file can serve as [`Project::imported_state`].
    CheckState(Vec<u8>),
    /// Whether a text is a real plan, and whether it is of this step's files.
    CheckPlan(std::sync::Arc<str>, Step),
    /// What only a real plan can say.
    RealPlan,
    /// Where these texts, of any steps, give sensitive variables their values.
    Secrets(Vec<File>),
    /// Plans a project that is about to be shared. The last plan stays the last.
    Rehearse(Project),
    /// What the head would do where the base is applied. The last plan stays the last.
    Compare(Versions),
    /// The modules that a step calls. The last plan stays the last.
    ModuleCalls(Step, Dialect),
    /// Which of a module's versions `init` would take.
    ChooseVersion {
        constraint: Option<String>,
        versions: Vec<String>,
    },
    /// Rewrites a [`Block`] with `count`. `key` answers [`Declined::keys`].
    ToForEach {
        block: String,
        key: Option<String>,
    },
    /// Proves the cure that a [`Remedy::Cure`] numbers.
    Cure(u32),
    /// `moved` blocks for what the plan destroys and creates again under another name.
    Renames,
    /// What removing each element behind a [`Block`] would do, from this element on.
    Risks {
        block: String,
        from: u32,
    },
    /// Where a file's `for` expressions and `dynamic` blocks are.
    Loops {
        file: String,
    },
    /// The rounds of one of those.
    Iterations(Span),
    /// The plan as the real tool prints it.
    PlanText,
    /// The state that the plan starts from, as format-4 JSON with sensitive values hidden.
    State,
    /// Evaluates an expression in one of [`Report::scopes`].
    Console {
        scope: String,
        expression: String,
    },
    Hover {
        file: String,
        offset: u32,
    },
    /// What may be typed at the cursor.
    Complete(Cursor),
    /// The function call that the cursor is in.
    Signature(Cursor),
    Format(File),
    /// Runs the test files of the project as it was last planned.
    Test,
    /// Whether the scene solves a lesson's exercise.
    Grade(Exam),
    Questions(Exam<Vec<Fence>>),
}

/// Each variant answers the [`Request`] of the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    // These three stand first, as in `FirstReply`.
    Plan(Box<Report>),
    /// No shortfall means solved.
    Grade(Result<Option<Shortfall>, Mistake>),
    Questions(Result<Vec<Question>, Mistake>),
    Details(Option<Details>),
    Why(Option<Trace>),
    Causes(Causes),
    Offers(Option<Offers>),
    /// The file's text, or the reason to refuse it.
    CheckState(Result<String, Message>),
    CheckPlan(Result<CheckedPlan, Message>),
    RealPlan(Option<RealPlan>),
    Secrets(Secrets),
    Rehearse(Rehearsal),
    Compare(Result<Vec<Review>, Message>),
    ModuleCalls(Vec<ModuleCall>),
    ChooseVersion(Result<String, Message>),
    ToForEach(Result<Rewrite, Declined>),
    Cure(Result<Rewrite, Message>),
    Renames(Option<Rewrite>),
    Risks(Risks),
    Loops(Vec<Span>),
    Iterations(Vec<Iterations>),
    /// Line by line.
    PlanText(Vec<Vec<Piece>>),
    State(String),
    Console(Result<Evaluated, Vec<Diagnostic>>),
    Hover(Option<Hover>),
    Complete(Completions),
    Signature(Option<Signature>),
    /// The formatted text, unless the file has a syntax error.
    Format(Option<String>),
    /// A [`TestReport`], encoded apart so that only a page with tests loads the code that reads it.
    Test(Option<Vec<u8>>),
}

pub type WireError = postcard::Error;

pub fn encode(message: &impl Serialize) -> Result<Vec<u8>, WireError> {
    postcard::to_allocvec(message)
}

pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, WireError> {
    postcard::from_bytes(bytes)
}
