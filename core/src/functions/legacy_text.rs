//! The character encodings that need tables. They are large, and nothing else uses them.

use encoding_rs::Encoding;
use oem_cp::code_table as dos;

/// IANA names and aliases, in lower case and without their "cs" twins, that `encoding_rs` reads
/// differently or not at all, each with the label by which it does know the encoding.
const RELABELLED: [(&str, &str); 9] = [
    ("latin-9", "iso-8859-15"),
    ("latin8", "iso-8859-14"),
    ("l8", "iso-8859-14"),
    ("latin10", "iso-8859-16"),
    ("l10", "iso-8859-16"),
    ("cp936", "gbk"),
    ("ms936", "gbk"),
    ("windows-936", "gbk"),
    ("csgbk", "gbk"),
];

/// The library also knows the web's nicknames, such as `cp1251`, which the real tools refuse.
const ALIAS_STARTS: [&str; 7] = ["cs", "iso-ir-", "iso_8859-", "latin", "ecma-", "asmo-", "elot_"];
const ALIASES: &str =
    "866 arabic cp866 cyrillic greek greek8 hebrew iso-8859-9 l2 l3 l4 l5 l6 mac ms_kanji";

#[derive(Clone, Copy)]
pub enum Legacy {
    Web(&'static Encoding),
    /// A DOS code page: ASCII, then these characters.
    Dos(&'static [char; 128]),
}

impl Legacy {
    /// Finds an encoding by its IANA name or alias, in lower case.
    pub fn named(name: &str) -> Option<Self> {
        Self::dos(name).or_else(|| Self::web(name))
    }

    fn dos(name: &str) -> Option<Self> {
        let number = name.strip_prefix("ibm").or(name.strip_prefix("cp")).unwrap_or(name);
        Some(Self::Dos(match number {
            "437" => &dos::DECODING_TABLE_CP437,
            "850" => &dos::DECODING_TABLE_CP850,
            "852" => &dos::DECODING_TABLE_CP852,
            "855" => &dos::DECODING_TABLE_CP855,
            "00858" => &dos::DECODING_TABLE_CP858,
            "860" => &dos::DECODING_TABLE_CP860,
            "862" => &dos::DECODING_TABLE_CP862,
            "863" => &dos::DECODING_TABLE_CP863,
            "865" => &dos::DECODING_TABLE_CP865,
            _ => return None,
        }))
    }

    fn web(name: &str) -> Option<Self> {
        let relabelled = RELABELLED.iter().find(|(iana, _)| *iana == name);
        let label = match name.strip_prefix("cswindows") {
            Some(number) => format!("windows-{number}"),
            None => relabelled.map_or(name, |(_, label)| label).to_owned(),
        };
        let encoding = Encoding::for_label_no_replacement(label.as_bytes())?;
        let is_own_name = encoding.name().eq_ignore_ascii_case(&label) && !name.starts_with("x-");
        let is_alias = ALIAS_STARTS.iter().any(|start| name.starts_with(start))
            || ALIASES.split(' ').any(|alias| alias == name);
        // The web reads GB2312 as GBK, and UTF-16 only one way.
        let is_faithful = encoding.output_encoding() == encoding;
        let is_registered = is_own_name || is_alias && encoding != encoding_rs::GBK;
        (is_registered && is_faithful).then_some(Self::Web(encoding))
    }

    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Self::Web(encoding) => {
                let (bytes, _, is_lossy) = encoding.encode(text);
                (!is_lossy && !has_gap(encoding, text)).then(|| bytes.into_owned())
            }
            Self::Dos(upper) => {
                let byte = |wanted| (0..=255).find(|byte| dos_character(upper, *byte) == wanted);
                text.chars().map(byte).collect()
            }
        }
    }

    pub fn decode(self, bytes: &[u8]) -> Option<String> {
        match self {
            Self::Web(encoding) => {
                let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
                (!has_gap(encoding, &text)).then(|| text.into_owned())
            }
            Self::Dos(upper) => {
                Some(bytes.iter().map(|byte| dos_character(upper, *byte)).collect())
            }
        }
    }
}

fn dos_character(upper: &[char; 128], byte: u8) -> char {
    byte.checked_sub(128).map_or(byte.into(), |at| upper[usize::from(at)])
}

/// The library fills a code page's unused bytes with control characters.
fn has_gap(encoding: &'static Encoding, text: &str) -> bool {
    encoding.is_single_byte() && text.contains(|c| ('\u{80}'..='\u{9f}').contains(&c))
}
