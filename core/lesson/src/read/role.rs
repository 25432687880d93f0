//! What the words after a fence's backticks ask for.

use planground_messages::{Message, message};

const ROLES: [&str; 7] =
    ["file", "solution", "wrong-answer", "setup", "check", "predict", "expect"];

pub enum Role {
    File(Change),
    Solution(Change),
    WrongAnswer(Change),
    Setup,
    Check,
    Predict,
    /// `text expect`
    Stated,
    /// `hcl expect`
    Expected,
}

pub struct Change {
    pub path: String,
    pub is_diff: bool,
}

/// `None` for a fence of ordinary prose.
pub fn read(info: &str) -> Result<Option<Role>, Message> {
    let mut words = info.split_whitespace();
    let language = words.next().unwrap_or_default();
    if ROLES.contains(&language) {
        return Err(message!("lesson-language-missing", role = language));
    }
    let name = words.next().unwrap_or_default();
    let mut change = || {
        let path = checked_path(words.next().unwrap_or("main.tf"))?;
        Ok::<_, Message>(Change { path, is_diff: language == "diff" })
    };
    let role = match name {
        "file" => Role::File(change()?),
        "solution" => Role::Solution(change()?),
        "wrong-answer" => Role::WrongAnswer(change()?),
        "setup" => Role::Setup,
        "check" => Role::Check,
        "predict" => Role::Predict,
        "expect" if matches!(language, "hcl" | "terraform" | "tf") => Role::Expected,
        "expect" => Role::Stated,
        _ => return misspelled(name).map_or(Ok(None), Err),
    };
    match words.next() {
        Some(word) => Err(message!("lesson-fence-extra", word = word)),
        None => Ok(Some(role)),
    }
}

/// Site generators put words of their own here, so only a near miss is a mistake.
fn misspelled(word: &str) -> Option<Message> {
    let name = word.split('=').next().filter(|name| name.len() < 16)?;
    let near = ROLES.iter().find(|role| strsim::osa_distance(name, role) <= 1)?;
    Some(message!("lesson-role-misspelled", word = word, near = *near))
}

fn checked_path(path: &str) -> Result<String, Message> {
    match path.split('/').any(|part| matches!(part, "" | "." | "..") || part.contains('\\')) {
        true => Err(message!("lesson-path-invalid", path = path)),
        false => Ok(path.to_owned()),
    }
}
