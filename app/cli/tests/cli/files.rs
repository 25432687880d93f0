use crate::Folder;

fn reading(path: &str) -> String {
    format!("output \"text\" {{\n  value = file(\"{path}\")\n}}\n")
}

#[test]
fn a_module_above_the_root_loads_and_reads_its_own_files() {
    let root = "module \"m\" {\n  source = \"../shared\"\n}\noutput \"text\" {\n  value = module.m.text\n}\n";
    let folder = Folder::with(&[
        ("prod/main.tf", root),
        ("shared/main.tf", &reading("${path.module}/files/note.txt")),
        ("shared/files/note.txt", "hello"),
    ]);
    folder.run("plan prod").prints(r#"text = "hello""#);
}

#[test]
fn files_outside_the_project_are_refused_until_it_is_widened() {
    let folder = Folder::with(&[("outside.txt", "private")]);
    for path in
        ["../outside.txt", "../missing.txt", &folder.path("outside.txt").display().to_string()]
    {
        folder.write("prod/main.tf", &reading(path));
        let run = folder.run("plan prod");
        run.fails_with("outside the project").fails_with("--project");
        assert!(!run.stdout.contains("private"));
    }
    folder.run("plan prod --project .").prints("private");
}

#[test]
fn calling_a_folder_without_configuration_does_not_open_it() {
    let main = format!("module \"m\" {{\n  source = \"../keys\"\n}}\n{}", reading("../keys/key"));
    let folder = Folder::with(&[("prod/main.tf", &main), ("keys/key", "private")]);
    let run = folder.run("plan prod --json");
    assert_eq!(run.status, Some(1));
    assert!(!run.stdout.contains("private"));
}

#[cfg(unix)]
#[test]
fn links_lead_to_shared_configuration_but_to_no_other_file() {
    use std::os::unix::fs::symlink;

    let folder = Folder::with(&[
        ("common.tf", &reading("note.txt")),
        ("outside.txt", "private"),
        ("prod/note.txt", "hello"),
    ]);
    symlink("../common.tf", folder.path("prod/common.tf")).unwrap();
    symlink("../outside.txt", folder.path("prod/link.txt")).unwrap();
    symlink(".", folder.path("prod/circle")).unwrap();
    folder.run("plan prod").prints("hello");
    folder
        .feed("console prod", "fileset(\".\", \"**/note.txt\")\n")
        .prints("toset([\n  \"note.txt\",\n])");
    folder.write("common.tf", &reading("link.txt"));
    folder.run("plan prod").fails_with("outside the project");
}

#[test]
fn a_file_too_large_to_be_a_value_can_still_be_hashed() {
    let folder = Folder::with(&[("main.tf", r#"output "a" { value = filemd5("lambda.zip") }"#)]);
    std::fs::write(folder.path("lambda.zip"), vec![0; 9 << 20]).unwrap();
    folder.run("plan").prints("b82b4ab87e44976024abc14a1670dac0");
    folder.write("main.tf", &reading("lambda.zip"));
    folder.run("plan").fails_with("larger than");
}
