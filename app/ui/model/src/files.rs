//! Names for the project's files.

use planground_messages::{Message, message};
use planground_protocol::{File, Step};

/// The path that a typed name stands for, if a file may have it beside `others`.
pub fn check_path<'a>(
    typed: &str,
    others: impl IntoIterator<Item = &'a File>,
) -> Result<String, Message> {
    let path = typed.trim().replace('\\', "/");
    let path = path.trim_start_matches("./");
    if path.split('/').any(|part| matches!(part, "" | "." | "..")) {
        return Err(message!("ui-file-name-invalid"));
    }
    let holds = |folder: &str, inside: &str| {
        inside.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    match others.into_iter().find(|file| holds(path, &file.path) || holds(&file.path, path)) {
        Some(file) => Err(message!("ui-file-name-taken", path = &file.path)),
        None => Ok(path.to_owned()),
    }
}

/// The file to show when a project opens: the root module's `main.tf`, or else the first.
pub fn first_to_show(step: &Step) -> String {
    let main = format!("{}/main.tf", step.root);
    let file = find(step, main.trim_start_matches('/')).or(step.files.first());
    file.map(|file| file.path.clone()).unwrap_or_default()
}

pub fn find<'a>(step: &'a Step, path: &str) -> Option<&'a File> {
    step.files.iter().find(|file| file.path == path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::step;

    #[test]
    fn a_name_is_a_free_path_inside_the_project() {
        let files = step(&[("main.tf", ""), ("net/main.tf", "")]).files;
        let check = |name| check_path(name, &files).map_err(|message| message.code.to_string());
        assert_eq!(check(r" .\net\выходы.tf "), Ok("net/выходы.tf".into()));
        assert_eq!(check("main.tfvars"), Ok("main.tfvars".into()));
        for name in ["", "../a.tf", "/a.tf", "net/"] {
            assert_eq!(check(name), Err("ui-file-name-invalid".into()), "{name}");
        }
        for name in ["main.tf", "net", "main.tf/a.tf"] {
            assert_eq!(check(name), Err("ui-file-name-taken".into()), "{name}");
        }
    }

    #[test]
    fn the_root_modules_main_file_is_shown_first() {
        let files = step(&[("a.tf", ""), ("main.tf", ""), ("live/main.tf", "")]);
        assert_eq!(first_to_show(&files), "main.tf");
        assert_eq!(first_to_show(&Step { root: "live".into(), ..files }), "live/main.tf");
    }
}
