//! Spots text that looks like a credential. A miss proves nothing.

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
const NAMES: [&str; 9] = [
    "password",
    "passwd",
    "passphrase",
    "secret",
    "token",
    "secretkey",
    "accesskey",
    "apikey",
    "privatekey",
];

/// The first such line, counted from 1.
pub fn first_line(text: &str) -> Option<usize> {
    let is_suspect = |line: &str| {
        line.contains("PRIVATE KEY-----") || has_token(line) || has_login(line) || assigns_one(line)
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

/// `db_password = "…"` in HCL, JSON or YAML, or `DB_PASSWORD=…` in a shell's file.
fn assigns_one(line: &str) -> bool {
    let mut pieces = line.split(['=', ':']).peekable();
    while let (Some(before), Some(after)) = (pieces.next(), pieces.peek()) {
        let name = before.trim_end().to_lowercase().replace(['_', '-', '"'], "");
        let is_shell = before.ends_with(|c: char| c.is_ascii_uppercase());
        let value = match after.trim_start().strip_prefix(['"', '\'']) {
            Some(quoted) => quoted.split(['"', '\'']).next(),
            None => is_shell.then_some(after.trim()),
        };
        if NAMES.iter().any(|ending| name.ends_with(ending)) && value.is_some_and(is_literal) {
            return true;
        }
    }
    false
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
        ] {
            assert_eq!(first_line(&format!("# first\r\n{line}\r\n")), Some(2), "{line}");
        }
    }

    #[test]
    fn references_and_names_are_not() {
        for line in [
            "password = var.password",
            "password = \"${var.prefix}-x\"",
            "token = \"\"",
            "secret_name = \"database\"",
            "variable \"password\" {}",
            "url = \"postgres://app:${var.password}@db:5432\"",
            "source = \"git::ssh://git@example.com/a.git\"",
        ] {
            assert_eq!(first_line(line), None, "{line}");
        }
    }
}
