use planground_lesson::{Dialect, Node, Part, Tag, is_lesson, limits, read};

use crate::{lesson, place, text};

const COURSE: &str = "Welcome.

## One
'''hcl file
a = 1
b = 1
'''
'''hcl file net/main.tf
# сеть
'''
'''sh setup
terraform apply -target='x.y[\"a b\"]' -var n=2 # only this
terraform plan --destroy
'''
> [!TIP]
> First.

> [!TIP]
> Second.

'''diff solution
-a = 1
+a = 2
@@
+c = 3
'''
## Two
'''sh setup
rm net/main.tf
'''
## Three
'''sh setup
reset
'''";

fn elements(nodes: &[Node], tags: &mut Vec<Tag>, words: &mut String) {
    for node in nodes {
        match node {
            Node::Text(text) => words.push_str(text),
            Node::Element(tag, children) => {
                tags.push(tag.clone());
                elements(children, tags, words);
            }
        }
    }
}

fn prose(body: &str) -> (Vec<Tag>, String) {
    let (mut tags, mut words) = (Vec::new(), String::new());
    for part in &lesson(body).steps[0].parts {
        if let Part::Prose(nodes) = part {
            elements(nodes, &mut tags, &mut words);
        }
    }
    (tags, words)
}

#[test]
fn steps_carry_solutions_and_applies_on_but_not_options() {
    let steps = lesson(COURSE).steps;
    let [one, two, three] = steps.as_slice() else { panic!("{steps:?}") };
    assert_eq!((one.title.as_str(), one.hints.len(), one.parts.len()), ("One", 2, 1));
    assert_eq!(one.starter.applied[0].targets, ["x.y[\"a b\"]"]);
    assert_eq!(one.starter.applied[0].variables["n"], "2");
    assert!(one.starter.current.destroy && !two.starter.current.destroy);
    assert_eq!(two.starter.applied, one.starter.applied);
    let files = [("main.tf".to_owned(), "a = 2\nb = 1\nc = 3\n".into())];
    assert_eq!(two.starter.current.files, files.into());
    assert_eq!(three.starter, Default::default());
}

#[test]
fn crlf_and_a_bom_change_nothing() {
    let saved = format!("\u{feff}{}", text(COURSE).replace('\n', "\r\n"));
    assert!(is_lesson(&saved));
    assert_eq!(read(&saved), Ok(lesson(COURSE)));
}

#[test]
fn front_matter_is_shared_with_site_generators() {
    let shared = "---\ntitle: A\nlesson: \"1\" # format\ndialect: opentofu\n---\n# A\n";
    assert_eq!(read(shared).unwrap().tool, Some(Dialect::OpenTofu));
    assert!(!is_lesson("---\ntitle: A\n---\nlesson: 1\n"));
    for (text, wanted) in [
        ("# A\n", (1, "lesson-version-missing")),
        ("---\nlesson: 2\n---\n# A\n", (2, "lesson-version-unknown")),
        ("---\nlesson: 1\ndialect: x\n---\n", (3, "lesson-dialect-unknown")),
        ("---\nlesson: 1\n---\n", (1, "lesson-title-missing")),
    ] {
        assert_eq!(place(&read(text).unwrap_err()), wanted);
    }
}

#[test]
fn raw_html_stays_text() {
    let (tags, words) = prose("<script>alert(1)</script>\n\nA <b onclick=x>b</b>");
    assert_eq!(tags, [Tag::Paragraph, Tag::Paragraph]);
    assert_eq!(words, "<script>alert(1)</script>\nA <b onclick=x>b</b>");
}

#[test]
fn only_safe_links_are_kept() {
    let (tags, words) = prose(
        "[a](javascript:x) [b](JaVa&#115;cript:x) [c](data:text/html,x) [d](//example.com) \
         [e](HTTPS://example.com) ![f](https://example.com/f.png)",
    );
    let kept = ["HTTPS://example.com", "https://example.com/f.png"].map(|it| Tag::Link(it.into()));
    assert_eq!((&tags[1..], words.as_str()), (&kept[..], "a b c d e f"));
}

#[test]
fn other_fences_are_prose() {
    assert_eq!(prose("'''hcl title=\"a.tf\"\nx\n'''"), (vec![Tag::CodeBlock], "x\n".into()));
    assert_eq!(prose("'''hcl wrong\nx\n'''"), (vec![Tag::CodeBlock], "x\n".into()));
}

#[test]
fn mistakes_name_their_line() {
    let twice = "'''hcl file\na\na\nab\n'''\n'''diff file";
    for (body, wanted) in [
        ("# Again", (5, "lesson-second-title")),
        ("\n'''hcl chek\n'''", (6, "lesson-role-misspelled")),
        ("'''hcl file=a.tf\n'''", (5, "lesson-role-misspelled")),
        ("'''diff wrong_answer\n'''", (5, "lesson-role-misspelled")),
        ("'''check\n'''", (5, "lesson-language-missing")),
        ("'''hcl check a\n'''", (5, "lesson-fence-extra")),
        ("'''hcl check\n'''\n'''hcl check\n'''", (7, "lesson-second-check")),
        ("'''hcl file ../a.tf\n'''", (5, "lesson-path-invalid")),
        ("- a\n  '''hcl file\n  '''", (6, "lesson-nested")),
        ("'''diff solution\n+a\n'''", (5, "lesson-file-missing")),
        (&format!("{twice}\n-a\n'''"), (11, "lesson-edit-ambiguous")),
        (&format!("{twice}\n-ab\n@@\n-b\n'''"), (13, "lesson-edit-unmatched")),
        (&format!("{twice}\nя\n'''"), (11, "lesson-edit-unmarked")),
        ("'''sh setup\n\nls\n'''", (7, "lesson-command-unknown")),
        ("'''sh setup\nrm 'a\n'''", (6, "lesson-command-quotes")),
        ("'''sh setup\ntofu apply -target\n'''", (6, "lesson-option-invalid")),
        (&">".repeat(100_000), (5, "lesson-too-deep")),
    ] {
        assert_eq!(place(&read(&text(body)).unwrap_err()), wanted, "{body:.60}");
    }
}

#[test]
fn a_lesson_that_is_or_expands_too_large_is_refused() {
    let carried = format!("'''hcl file\n{}\n'''\n{}", "#".repeat(500_000), "## A\n".repeat(100));
    for body in [" ".repeat(limits::FILE_BYTES), carried] {
        assert_eq!(read(&text(&body)).unwrap_err().why.code, "lesson-too-large");
    }
}
