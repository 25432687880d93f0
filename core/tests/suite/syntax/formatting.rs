use planground_core::syntax::format;

use super::source;

/// Texts, and what `terraform fmt` 1.15.5 makes of them.
const RECORDED: &[(&str, &str)] = &[
    ("\u{feff}a=1\r\nbb=2\r\n", "a  = 1\r\nbb = 2\r\n"),
    (
        "x y /* c */ \"\\u007a\"{\na=1 # one\nlong=\"${b}\" // two\n\nc={\nd=[\n1,-2]\n}\n}\n",
        "x \"y\" \"z\" {\n  a    = 1 # one\n  long = b // two\n\n  c = {\n    d = [\n    1, -2]\n  }\n}\n",
    ),
    ("a = \"${b ?\n c :\n d}\"\n", "a = (b ?\n  c :\nd)\n"),
    ("a = \"${b}${c}\"\nd = \"${\"${e}\"}\"\n", "a = \"${b}${c}\"\nd = \"${e}\"\n"),
    (
        "variable \"a\" {\ntype=list\n}\nvariable \"b\" {\ntype=\"map\"\n}\n",
        "variable \"a\" {\n  type = list(any)\n}\nvariable \"b\" {\n  type = map(string)\n}\n",
    ),
    ("a = <<E\n  ${ a+b }\nE\nbbb=1\n", "a   = <<E\n  ${a + b}\nE\nbbb = 1\n"),
    ("a={for k,v in[1]:k=>!v...}\n", "a = { for k, v in [1] : k => !v... }\n"),
    ("é=1\nя́=2\n名前=3\n", "é  = 1\nя́  = 2\n名前 = 3\n"),
    ("a=x .0 . b [ * ] . * . c\n", "a = x.0.b[*].*.c\n"),
    ("a=f({\nb=p :: q (1- -1)\n})\n", "a = f({\n  b = p::q(1 - -1)\n})\n"),
    ("a=\"%{ if b }c%{~ endif }\"\n", "a = \"%{if b}c%{~endif}\"\n"),
];

#[test]
fn formats_as_the_real_tool_does() {
    for (text, formatted) in RECORDED {
        assert_eq!(format(&source("main.tf", text)).unwrap(), *formatted);
    }
}

/// The real tool drops the label, drops the key, and leaves a line that starts with `+`.
#[test]
fn keeps_what_the_real_tool_would_damage() {
    for text in ["x \"a$b\" {}\n", "a = b[true]\n", "a = \"${(a)\n+ (b)}\"\n"] {
        assert_eq!(format(&source("main.tf", text)).unwrap(), text);
    }
}

#[test]
fn refuses_a_syntax_error() {
    assert_eq!(format(&source("main.tf", "a = \n")).unwrap_err()[0].title, "Invalid expression");
}

#[test]
fn refuses_to_pad_without_end() {
    let short: String = (0..5_000).map(|number| format!("a{number} = 1\n")).collect();
    let text = format!("{} = 1\n{short}", "a".repeat(10_000));
    assert!(format(&source("main.tf", &text)).unwrap_err()[0].is_limit());
}
