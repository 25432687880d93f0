//! Spots text that looks like a credential. A miss proves nothing.

use crate::kinds;

/// How the keys and tokens of well-known services begin.
const PREFIXES: [&str; 15] = [
    "AKIA",
    "ASIA",
    "AIza",
    "AQVN",
    "y0_",
    "ghp_",
    "gho_",
    "ghs_",
    "github_pat_",
    "glpat-",
    "xoxb-",
    "xoxp-",
    "sk_live_",
    "dop_v1_",
    "eyJ",
];
const SHORTEST_TOKEN: usize = 20;
/// How the names of arguments that hold credentials end, without their separators.
const NAMES: [&str; 11] = [
    "password",
    "passwd",
    "passphrase",
    "secret",
    "token",
    "secretkey",
    "accesskey",
    "apikey",
    "privatekey",
    "keydata",
    "accountkey",
];

/// Unquoted values that hold no secret: switches, and HCL's types.
const KEYWORDS: [&str; 7] = ["true", "false", "null", "none", "string", "number", "bool"];

/// The first such line of a file, counted from 1.
pub fn first_line(path: &str, text: &str) -> Option<usize> {
    let is_hcl = kinds::is_configuration(path) || kinds::is_tfvars(path) || path.ends_with(".hcl");
    // `terraform output -json` prints a sensitive value in the clear, beside this mark.
    let is_output = !is_hcl && kinds::has_key(text.as_bytes(), "value");
    let is_suspect = |line: &str| {
        line.contains("PRIVATE KEY-----")
            || has_token(line)
            || has_login(line)
            || assigns_one(line, is_hcl)
            || is_output && line.replace(' ', "").contains("\"sensitive\":true")
    };
    Some(text.lines().position(is_suspect)? + 1)
}

fn has_token(line: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c));
    line.contains(".atlasv1.")
        || words.any(|word| {
            word.len() >= SHORTEST_TOKEN && PREFIXES.iter().any(|prefix| word.starts_with(prefix))
        })
}

/// `scheme://user:password@host`
fn has_login(line: &str) -> bool {
    line.split("://").skip(1).any(|rest| {
        let authority = rest.split(['/', '"', ' ']).next().unwrap_or_default();
        let login = authority.split_once('@').and_then(|(login, _)| login.split_once(':'));
        login.is_some_and(|(_, password)| is_literal(password))
    })
}

/// `db_password = "…"`, `password: …` or `DB_PASSWORD=…`, with or without quotes.
fn assigns_one(line: &str, is_hcl: bool) -> bool {
    let mut pieces = line.split(['=', ':']).peekable();
    while let (Some(before), Some(after)) = (pieces.next(), pieces.peek()) {
        let name = before.trim_end().to_lowercase().replace(['_', '-', '"'], "");
        let value = match after.trim_start().strip_prefix(['"', '\'']) {
            Some(quoted) => quoted.split(['"', '\'']).next(),
            None => unquoted(after, is_hcl),
        };
        if NAMES.iter().any(|ending| name.ends_with(ending)) && value.is_some_and(is_literal) {
            return true;
        }
    }
    false
}

/// One word that is neither a keyword nor, in HCL, an expression. Prose has more words.
fn unquoted(value: &str, is_hcl: bool) -> Option<&str> {
    let word = value.split(" #").next()?.split([',', ';']).next()?.trim();
    let is_other = word.contains(' ')
        || word.starts_with(['{', '[', '<', '%'])
        || word.ends_with(['}', ']'])
        || KEYWORDS.contains(&&*word.to_lowercase())
        || is_hcl && word.contains(['.', '(', '[']);
    (!is_other).then_some(word)
}

fn is_literal(value: &str) -> bool {
    value.len() >= 4 && !value.starts_with('$') && !value.contains("${")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_are_spotted() {
        for line in [
            &format!("id = \"AKIA{}\"", "X".repeat(16)),
            "-----BEGIN RSA PRIVATE KEY-----",
            "url = \"postgres://app:hunter22@db/app\"",
            "  master_password = \"пароль\"",
            r#"{"zone": "a", "apiKey": "abcd1234"}"#,
            "export DB_PASSWORD=hunter22",
            "aws_secret_access_key = abcd/1234+efgh",
            "\tpassword: hunter22 # for now",
            "    client-key-data: LS0tLS1CRUdJTg==",
        ] {
            for path in ["main.tf", "credentials"] {
                assert_eq!(first_line(path, &format!("# first\r\n{line}\r\n")), Some(2), "{line}");
            }
        }
        assert_eq!(first_line("secrets.yaml", "token: abc.def"), Some(1));
        let outputs = "{\n  \"url\": {\n    \"sensitive\": true,\n    \"value\": \"x\"\n  }\n}";
        assert_eq!(first_line("outputs.json", outputs), Some(3));
    }

    #[test]
    fn references_and_names_are_not() {
        for line in [
            "password = var.password",
            "password = \"${var.prefix}-x\"",
            "token = \"\"",
            "type = object({ password = string })",
            "type = object({ password = string, size = number })",
            "manage_master_password = true",
            "password = sensitive(local.generated)",
            "# The token: ask the platform team",
            "secret_name = \"database\"",
            "variable \"password\" {}",
            "url = \"postgres://app:${var.password}@db:5432\"",
            "source = \"git::ssh://git@example.com/a.git\"",
        ] {
            assert_eq!(first_line("main.tf", line), None, "{line}");
        }
    }
}
