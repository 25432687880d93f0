//! Finds the calls of `message!` in Rust source, inside other macros too.

use std::collections::BTreeSet;
use std::path::Path;

use proc_macro2::TokenTree::{Group, Ident, Punct};
use proc_macro2::{TokenStream, TokenTree};

pub struct Use {
    pub file: String,
    pub code: String,
    pub arguments: BTreeSet<String>,
}

pub fn read(path: &Path) -> Vec<Use> {
    let text = std::fs::read_to_string(path).expect("a readable source file");
    let mut found = Vec::new();
    search(text.parse().expect("Rust source"), &path.display().to_string(), &mut found);
    found
}

fn search(stream: TokenStream, file: &str, found: &mut Vec<Use>) {
    let tokens: Vec<TokenTree> = stream.into_iter().collect();
    for (position, token) in tokens.iter().enumerate() {
        let Group(group) = token else { continue };
        match &tokens[..position] {
            [.., Ident(keyword), Ident(name)] if keyword == "mod" && name == "tests" => continue,
            [.., Ident(name), Punct(bang)] if name == "message" && bang.as_char() == '!' => {
                found.extend(call(group.stream(), file));
            }
            _ => {}
        }
        search(group.stream(), file, found);
    }
}

fn call(stream: TokenStream, file: &str) -> Option<Use> {
    let tokens: Vec<TokenTree> = stream.into_iter().collect();
    let code = tokens.first()?.to_string().strip_prefix('"')?.strip_suffix('"')?.to_owned();
    let arguments = tokens.windows(3).filter_map(|window| match window {
        [Punct(comma), Ident(name), Punct(equals)]
            if (comma.as_char(), equals.as_char()) == (',', '=') =>
        {
            Some(name.to_string())
        }
        _ => None,
    });
    Some(Use { file: file.to_owned(), code, arguments: arguments.collect() })
}
