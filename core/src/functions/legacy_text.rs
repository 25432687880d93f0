//! The character encodings that need tables. They are large, and nothing else uses them.

use encoding_rs::Encoding;

#[derive(Clone, Copy)]
pub struct Legacy(&'static Encoding);

impl Legacy {
    /// Finds an encoding by its IANA name or alias, in lower case.
    pub fn named(name: &str) -> Option<Self> {
        // The library also knows the web's nicknames, such as `cp1251`, which the real tools refuse.
        const ALIAS_STARTS: [&str; 10] = [
            "cs",
            "iso-ir-",
            "iso_8859-",
            "iso-8859-9",
            "l",
            "cp866",
            "866",
            "ms_kanji",
            "ecma",
            "asmo",
        ];
        const ALIASES: [&str; 5] = ["arabic", "cyrillic", "greek", "greek8", "hebrew"];
        let encoding = Encoding::for_label_no_replacement(name.as_bytes())?;
        let is_registered = encoding.name().eq_ignore_ascii_case(name) && !name.starts_with("x-")
            || ALIAS_STARTS.iter().any(|start| name.starts_with(start))
            || ALIASES.contains(&name);
        (is_registered && encoding.output_encoding() == encoding).then_some(Self(encoding))
    }

    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let (bytes, _, is_lossy) = self.0.encode(text);
        (!is_lossy && !self.has_gap(text)).then(|| bytes.into_owned())
    }

    pub fn decode(self, bytes: &[u8]) -> Option<String> {
        let text = self.0.decode_without_bom_handling_and_without_replacement(bytes)?;
        (!self.has_gap(&text)).then(|| text.into_owned())
    }

    /// The library fills a code page's unused bytes with control characters.
    fn has_gap(self, text: &str) -> bool {
        self.0.is_single_byte() && text.contains(|c| ('\u{80}'..='\u{9f}').contains(&c))
    }
}
