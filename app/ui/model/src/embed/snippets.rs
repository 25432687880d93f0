//! The HTML that puts a permalink on someone's page.

#[derive(Debug, PartialEq, Eq)]
pub struct Snippets {
    pub element: String,
    pub frame: String,
}

impl Snippets {
    pub fn new(link: &str) -> Self {
        let link = link.replace('&', "&amp;").replace('"', "&quot;");
        let (page, fragment) = link.split_once('#').unwrap_or((&link, ""));
        let page = page.split('?').next().unwrap_or_default();
        let site = page.rsplit_once('/').map_or(page, |(folder, _)| folder);
        let script = format!(r#"<script src="{site}/embed.js" defer></script>"#);
        Self {
            element: format!(
                "{script}\n<planground-embed src=\"{site}/#{fragment}\"></planground-embed>"
            ),
            frame: format!(
                "<iframe data-planground title=\"Planground\" width=\"100%\" height=\"560\" \
                 frameborder=\"0\" loading=\"lazy\" src=\"{site}/embed.html#{fragment}\"></iframe>\n\
                 {script}"
            ),
        }
    }
}
