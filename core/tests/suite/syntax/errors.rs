//! Each row is the first error that Terraform 1.15.5 gives for a text: its title and line.

use super::errors_in;

const NATIVE: &[(&str, &str, usize)] = &[
    ("a = \n", "Invalid expression", 1),
    ("a = 1 +\n", "Invalid expression", 1),
    ("a = (1\n", "Unbalanced parentheses", 2),
    ("a = (1 2)\n", "Unbalanced parentheses", 1),
    ("a = x ? 1\n", "Missing false expression in conditional", 1),
    ("a = x.\n", "Invalid attribute name", 1),
    ("a = x.-1\n", "Invalid attribute name", 1),
    ("a = x.1.2\n", "Invalid legacy index syntax", 1),
    ("a = x[1\n", "Missing close bracket on index", 2),
    ("a = x[1 2\n]\n", "Missing close bracket on index", 2),
    ("a = x[*1]\n", "Missing close bracket on splat index", 1),
    ("a = x.*.*.b\n", "Nested splat expression not allowed", 1),
    ("a = 1.2.3\n", "Invalid number literal", 1),
    ("a = 0x10\n", "Missing newline after argument", 1),
    ("a = .5\n", "Invalid expression", 1),
    ("a = 2 ** 3\n", "Invalid expression", 1),
    ("a = 1 & 2\n", "Unsupported operator", 1),
    ("a = `x`\n", "Invalid character", 1),
    ("a = ${x}\n", "Invalid character", 1),
    ("a = f(1\n", "Unterminated function call", 1),
    ("a = f(x..., 1)\n", "Missing closing parenthesis", 1),
    ("a = a::1\n", "Missing function name", 1),
    ("a = a::b\n", "Missing open parenthesis", 1),
    ("a = [1\n", "Unterminated tuple constructor expression", 1),
    ("a = [1,,2]\n", "Invalid expression", 1),
    ("a = { b = 1\n", "Missing expression", 2),
    ("a = { b }\n", "Missing key/value separator", 1),
    ("a = { b, c }\n", "Missing attribute value", 1),
    ("a = { b = 1 c = 2 }\n", "Missing attribute separator", 1),
    ("a = [for]\n", "Invalid 'for' expression", 1),
    ("a = [for x y]\n", "Invalid 'for' expression", 1),
    ("a = [for x in y]\n", "Invalid 'for' expression", 1),
    ("a = [for x in y : x => x]\n", "Invalid 'for' expression", 1),
    ("a = [for x in y : x...]\n", "Invalid 'for' expression", 1),
    ("a = { for x in y : x }\n", "Invalid 'for' expression", 1),
    ("a = [for x in y : x z]\n", "Invalid 'for' expression", 1),
    ("a = \"${}\"\n", "Invalid expression", 1),
    ("a = \"${x:-y}\"\n", "Extra characters after interpolation expression", 1),
    ("a = \"${x \"y\"}\"\n", "Unclosed template interpolation sequence", 1),
    ("a = \"%{}\"\n", "Invalid template directive", 1),
    ("a = \"%{ fi }\"\n", "Invalid template control keyword", 1),
    ("a = \"%{ if x }\"\n", "Unexpected end of template", 1),
    ("a = \"%{ endif }\"\n", "Unexpected endif directive", 1),
    ("a = \"%{ for x }\"\n", "Invalid 'for' directive", 1),
    ("a = \"%{ if x y }\"\n", "Extra characters in if marker", 1),
    ("a = \"%{ if x }%{ else }%{ else }%{ endif }\"\n", "Unexpected else directive", 1),
    ("a = \"%{ for x in y }%{ endif }\"\n", "Unexpected endif directive", 1),
    ("a = \"\\ud800\"\n", "Invalid escape sequence", 1),
    ("a = \"\\${x}\"\n", "Invalid escape sequence", 1),
    ("a = \"x\\\n", "Invalid character", 1),
    ("a = <<\"E\"\nE\n", "Invalid expression", 1),
    ("a = <<E\nx\ry\nE\n", "Invalid character", 2),
    ("a = 1\r2\n", "Invalid character", 1),
    ("a = <<E\nx\nE", "Unterminated template string", 3),
    ("a = \"${x", "Unclosed template interpolation sequence", 1),
    ("a\n", "Argument or block definition required", 1),
    ("a: 1\n", "Argument or block definition required", 1),
    ("b \"x\" = {}\n", "Invalid block definition", 1),
    ("b \"x\".y {}\n", "Invalid block definition", 1),
    ("b \"${x}\" {}\n", "Invalid string literal", 1),
    ("b \"x", "Unterminated string literal", 1),
    ("b {} c {}\n", "Missing newline after block definition", 1),
    ("b { c {} }\nd {}\n", "Argument definition required", 1),
    ("b { c {} }\n\nd {}\n", "Invalid single-argument block definition", 2),
    ("b { c = 1\n}\n", "Invalid single-argument block definition", 1),
    ("b { c = 1", "Unclosed configuration block", 1),
    ("b {\n c = [\n}\nd {\n e = 1;\n}\n", "Invalid character", 5),
];

const JSON: &[(&str, &str, usize)] = &[
    ("", "Missing value", 1),
    ("{", "Missing value", 1),
    ("[1", "Unclosed object", 1),
    ("{\"a\"}", "Missing object value", 1),
    ("{\"a\" = 1}", "Missing property value colon", 1),
    ("{a: 1}", "Invalid JSON keyword", 1),
    ("{1: 1}", "Invalid object property name", 1),
    ("{\"a\": }", "Missing JSON value", 1),
    ("{\"a\": 1,\n}", "Trailing comma in object", 1),
    ("[1,\n]", "Trailing comma in array", 1),
    ("{\"a\": 1\n\"b\": 2\n}\n", "Missing attribute seperator comma", 4),
    ("{\"a\": 1]", "Mismatched braces", 1),
    ("[1}", "Mismatched brackets", 1),
    ("[1: 2]", "Invalid array value", 1),
    ("{\"a\": 01}", "Invalid JSON number", 1),
    ("{\"a\": 1.}", "Invalid JSON number", 1),
    ("{\"a\": \"x\n\"}", "Invalid JSON string", 1),
    ("{\"a\": \"\\q\"}", "Invalid JSON string", 1),
    ("{}\n{}", "Extraneous data after value", 2),
    ("1", "Root value must be object", 1),
    ("// c\n{}", "Invalid start of value", 1),
    ("\u{feff}{}", "Invalid start of value", 1),
];

#[test]
fn errors_have_the_real_title_and_line() {
    for (name, rows) in [("main.tf", NATIVE), ("main.tf.json", JSON)] {
        for &(text, title, line) in rows {
            let errors = errors_in(name, text);
            assert!(errors.contains(&(title.to_owned(), line)), "{text:?} gives {errors:?}");
        }
    }
}

#[test]
fn each_broken_block_gives_one_error() {
    let text = "a {\n  x = \"open\n}\nb {\n  x = 1\n}\nc {\n  x = [1\n}\nd \"e\" {\n  x = 1 2\n}\n";
    let expected = [
        ("Invalid multi-line string", 2),
        ("Missing item separator", 9),
        ("Missing newline after argument", 11),
    ];
    assert_eq!(errors_in("main.tf", text), expected.map(|(title, line)| (title.to_owned(), line)));
}

#[test]
fn each_broken_line_of_tfvars_gives_one_error() {
    let lines: Vec<_> =
        errors_in("x.tfvars", "a = 'x'\nb = 1\nc = 1,\n").into_iter().map(|it| it.1).collect();
    assert_eq!(lines, [1, 3]);
}
