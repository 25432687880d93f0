//! Names for the project's files.

use planground_messages::{Message, message};
use planground_protocol::{File, Step};

use crate::kinds;

/// With more files than this, only the root module's have tabs.
const MOST_TABS: usize = 12;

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

/// The file to show when a project opens: the root module's `main.tf`, or else its first.
pub fn first_to_show(step: &Step) -> String {
    let main = format!("{}/main.tf", step.root);
    let in_root = |file: &&File| {
        kinds::folder(&file.path) == step.root && kinds::is_configuration(&file.path)
    };
    let file = find(step, main.trim_start_matches('/'))
        .or(step.files.iter().find(in_root))
        .or(step.files.first());
    file.map(|file| file.path.clone()).unwrap_or_default()
}

fn all_have_tabs(step: &Step) -> bool {
    step.files.len() <= MOST_TABS && !step.files.iter().any(crate::modules::is_pin)
}

/// The paths that have tabs. The file in the editor always has one.
pub fn tabs(step: &Step, shown: &str) -> Vec<String> {
    let is_near = |path: &str| {
        kinds::folder(path) == step.root
            && (kinds::is_configuration(path) || kinds::is_tfvars(path))
    };
    let are_all_tabs = all_have_tabs(step);
    let has_tab = |path: &&String| are_all_tabs || *path == shown || is_near(path);
    step.files.iter().map(|file| &file.path).filter(has_tab).cloned().collect()
}

/// Every path, installed modules last, if some may have no tab.
pub fn listed(step: &Step) -> Vec<String> {
    let are_all_tabs = all_have_tabs(step);
    let files = step.files.iter().filter(|_| !are_all_tabs);
    let mut paths: Vec<_> = files.map(|file| file.path.clone()).collect();
    paths.sort_by_key(|path| kinds::installed_in(path).is_some());
    paths
}

/// Adds a block to a file in the root module's folder, unless it is there. Gives the file's path.
pub fn append(step: &mut Step, name: &str, block: &str) -> String {
    let path = kinds::join(&step.root, name);
    match step.files.iter_mut().find(|file| file.path == path) {
        Some(file) => {
            let line_end = if file.text.contains("\r\n") { "\r\n" } else { "\n" };
            let block = block.replace('\n', line_end);
            if !file.text.contains(&block) {
                file.text = [file.text.trim_end(), line_end, line_end, &block].concat().into();
            }
        }
        None => step.files.push(File { path: path.clone(), text: block.into() }),
    }
    path
}

pub fn rename(step: &mut Step, former: &str, path: &str) {
    let paths = step.files.iter_mut().map(|file| &mut file.path).chain(&mut step.var_files);
    paths.filter(|it| *it == former).for_each(|it| path.clone_into(it));
    step.var_files.retain(|it| it != path || kinds::is_tfvars(it));
}

pub fn delete(step: &mut Step, path: &str) {
    step.files.retain(|file| file.path != path);
    step.var_files.retain(|other| other != path);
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
    fn a_block_is_appended_once_with_the_files_line_ends() {
        let mut step = Step { root: "live".into(), ..step(&[("live/a.hcl", "a {}\r\n")]) };
        for _ in 0..2 {
            assert_eq!(append(&mut step, "a.hcl", "b {}\n"), "live/a.hcl");
        }
        assert_eq!(&*step.files[0].text, "a {}\r\n\r\nb {}\r\n");
    }

    #[test]
    fn the_root_modules_main_file_is_shown_first() {
        let files = step(&[("a.tf", ""), ("main.tf", ""), ("live/main.tf", "")]);
        assert_eq!(first_to_show(&files), "main.tf");
        assert_eq!(first_to_show(&Step { root: "live".into(), ..files }), "live/main.tf");
    }
}
