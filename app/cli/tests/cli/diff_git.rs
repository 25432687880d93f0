//! `diff` on git revisions and the working tree.

use std::process::Command;

use crate::Folder;
use crate::diff::{COUNTED, outline, single};

fn git(folder: &Folder, words: &str) {
    let mut git = Command::new("git");
    git.args([
        "-c",
        "user.name=a",
        "-c",
        "user.email=a@example.com",
        "-c",
        "protocol.file.allow=always",
    ]);
    let output = git.args(words.split(' ')).current_dir(folder.path(".")).env_clear().output();
    assert!(output.as_ref().is_ok_and(|it| it.status.success()), "{words}: {output:?}");
}

fn commit(folder: &Folder) {
    git(folder, "add --all");
    git(folder, "commit -m a");
}

fn repository(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    git(&folder, "init --initial-branch=main");
    commit(&folder);
    folder
}

#[test]
fn the_working_tree_is_the_head_and_is_left_alone() {
    let folder = repository(&[
        ("app/a.tf", &single("a", "1")),
        ("app/b.tf", &single("b", "1")),
        ("app/c.tf", &single("c", "1")),
    ]);
    folder.run("diff HEAD").prints("The change reaches no root module.");
    folder.write("app/a.tf", &single("a", "2"));
    std::fs::remove_file(folder.path("app/b.tf")).unwrap();
    // Saving the same text makes `git diff` and `git status` rewrite the index.
    folder.write("app/c.tf", &single("c", "1"));
    folder.write("app/д.tf", &single("d", "1"));
    let index = || std::fs::read(folder.path(".git/index")).unwrap();
    let before = index();
    for words in ["HEAD", "main .", "main -chdir=app", "main..."] {
        assert_eq!(outline(&folder, words), ["app: replace a, delete b, create d"], "{words}");
    }
    assert_eq!(outline(&folder, ". main"), ["app: replace a, create b, delete d"]);
    assert_eq!(index(), before);
    assert_eq!(folder.names(), [".git", "app"]);
}

#[test]
fn three_dots_start_from_the_merge_base() {
    let folder = repository(&[("a.tf", &single("a", "1"))]);
    git(&folder, "branch topic");
    folder.write("b.tf", &single("b", "1"));
    commit(&folder);
    git(&folder, "switch topic");
    folder.write("a.tf", &single("a", "2"));
    commit(&folder);
    folder.write("a.tf", "locals {");
    assert_eq!(outline(&folder, "main...topic"), [".: replace a"]);
    for words in ["main topic", "main..topic"] {
        assert_eq!(outline(&folder, words), [".: replace a, delete b"]);
    }
    folder.run("diff main...tpic").fails_with("tpic is neither a folder nor a revision");
    folder.write("topic/notes.txt", "");
    folder.run("diff main topic").fails_with("both a folder and a revision");
}

#[test]
fn ignored_files_belong_to_both_sides() {
    let call =
        "module \"m\" {\n  source = \"acme/m/aws\"\n  names  = var.names\n}\nvariable \"names\" {}";
    let manifest =
        r#"{"Modules": [{"Key": "m", "Source": "acme/m/aws", "Dir": ".terraform/modules/m"}]}"#;
    let folder = repository(&[
        (".gitignore", "*.tfvars\n.terraform/"),
        ("main.tf", call),
        ("envs/prod.tfvars", r#"names = ["a"]"#),
        (".terraform/modules/modules.json", manifest),
        (".terraform/modules/m/main.tf", COUNTED),
    ]);
    folder.write("main.tf", &call.replace("= var.names", "= []"));
    let destroyed = [". envs/prod.tfvars: delete module.m.by_index[0]"];
    assert_eq!(outline(&folder, "HEAD"), destroyed);
    commit(&folder);
    assert_eq!(outline(&folder, "HEAD~ HEAD"), destroyed);
}

#[test]
fn converted_line_endings_are_no_change() {
    let main = single("a", r#"file("boot.sh")"#);
    let folder = repository(&[
        (".gitattributes", "* text eol=crlf"),
        ("main.tf", &main),
        ("boot.sh", "a\r\n"),
    ]);
    folder.write("boot.sh", "a\r\n");
    folder.write("b.tf", &single("b", "1"));
    assert_eq!(outline(&folder, "HEAD"), [".: create b"]);
}

#[cfg(unix)]
#[test]
fn a_linked_file_reaches_the_roots_that_link_to_it() {
    let folder = repository(&[
        ("app/main.tf", &single("a", "local.size")),
        ("shared/locals.tf", "locals { size = 1 }"),
    ]);
    std::os::unix::fs::symlink("../shared/locals.tf", folder.path("app/locals.tf")).unwrap();
    commit(&folder);
    folder.write("shared/locals.tf", "locals { size = 2 }");
    assert_eq!(outline(&folder, "HEAD"), ["app: replace a"]);
    commit(&folder);
    assert_eq!(outline(&folder, "HEAD~ HEAD"), ["app: replace a"]);
}

#[test]
fn a_submodule_is_read_at_each_sides_commit() {
    let module = repository(&[("main.tf", &single("a", "1"))]);
    let folder = repository(&[("main.tf", "module \"m\" { source = \"./m\" }")]);
    git(&folder, &format!("submodule add {} m", module.path(".").display()));
    commit(&folder);
    folder.write("m/main.tf", &single("a", "2"));
    assert_eq!(outline(&folder, "HEAD"), [".: replace module.m.a"]);
    git(&folder, "-C m commit -am a");
    commit(&folder);
    assert_eq!(outline(&folder, "HEAD~ HEAD"), [".: replace module.m.a"]);
    git(&folder, "submodule deinit --force m");
    assert_eq!(folder.run("diff HEAD~ HEAD --fail-on=unjudged").status, Some(3));
}
