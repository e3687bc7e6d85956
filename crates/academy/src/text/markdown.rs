//! Markdown to HTML, with TeX between dollar signs typeset as MathML.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathDisplay};
use maud::{Markup, PreEscaped, Render, html};
use pulldown_cmark::{CowStr, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

/// A longer formula is shown as it was typed, because the typesetter recurses on its nesting.
const FORMULA_BYTES: usize = 2000;

/// A text to render.
pub(crate) struct Markdown<'a> {
    text: &'a str,
    /// The address of the folder that holds its pictures.
    pictures: Option<&'a str>,
    inline: bool,
}

impl<'a> Markdown<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, pictures: None, inline: false }
    }

    /// Without a paragraph around it.
    pub fn inline(text: &'a str) -> Self {
        Self { inline: true, ..Self::new(text) }
    }

    pub fn with_pictures(self, folder: &'a str) -> Self {
        Self { pictures: Some(folder), ..self }
    }

    fn tame(&self, event: Event<'a>) -> Option<Event<'a>> {
        Some(match event {
            Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
            Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) if self.inline => return None,
            Event::InlineMath(tex) => typeset(&tex, MathDisplay::Inline),
            Event::DisplayMath(tex) => typeset(&tex, MathDisplay::Block),
            Event::Start(mut tag) => {
                match &mut tag {
                    // The page's own title is its only first-level heading.
                    Tag::Heading { level, .. } => *level = HeadingLevel::H2.max(*level),
                    Tag::Link { dest_url, .. } if !is_safe_link(dest_url) => *dest_url = "".into(),
                    Tag::Image { dest_url, .. } => *dest_url = self.picture(dest_url),
                    _ => {}
                }
                Event::Start(tag)
            }
            Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(HeadingLevel::H2.max(level))),
            other => other,
        })
    }

    /// Nothing is loaded from the network, so any picture but a file of the problem's shows as its description.
    fn picture(&self, address: &str) -> CowStr<'a> {
        let local = self.pictures.filter(|_| !address.contains([':', '\\']) && !address.contains(".."));
        local.map_or("".into(), |folder| format!("{folder}/{}", address.trim_start_matches("./")).into())
    }
}

impl Render for Markdown<'_> {
    fn render_to(&self, page: &mut String) {
        pulldown_cmark::html::push_html(page, parser(self.text).filter_map(|event| self.tame(event)));
    }
}

fn parser(text: &str) -> Parser<'_> {
    Parser::new_ext(text, Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
}

/// A web address, or one within the site.
fn is_safe_link(address: &str) -> bool {
    address.starts_with("https://") || address.starts_with("http://") || !address.contains(':')
}

fn typeset(tex: &str, display: MathDisplay) -> Event<'static> {
    static TYPESETTER: LazyLock<LatexToMathML> = LazyLock::new(LatexToMathML::default);
    let set = (tex.len() <= FORMULA_BYTES && has_plain_operator_names(tex))
        .then(|| TYPESETTER.convert_with_local_state(tex, display));
    let markup: Markup = match set {
        Some(Ok(set)) => PreEscaped(set.mathml),
        Some(Err(_)) | None => html! { code title="This formula could not be typeset" { (tex) } },
    };
    Event::InlineHtml(markup.into_string().into())
}

/// The typesetter escapes every text but the name after `\operatorname`, which it copies into the page as it is.
fn has_plain_operator_names(tex: &str) -> bool {
    tex.split("\\operatorname").skip(1).all(|rest| {
        let name = rest.trim_start_matches(['*', ' ']).strip_prefix('{').and_then(|rest| rest.split_once('}'));
        name.is_some_and(|(name, _)| name.chars().all(|letter| letter.is_alphanumeric() || " -".contains(letter)))
    })
}

/// Cuts a text at its first- and second-level headings. The first piece, which may be empty, has no heading.
pub(crate) fn sections(text: &str) -> Vec<(&str, &str)> {
    let (mut sections, mut heading, mut start) = (Vec::new(), "", 0);
    for (event, range) in parser(text).into_offset_iter() {
        if let Event::Start(Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. }) = event {
            sections.push((heading, text[start..range.start].trim_matches('\n')));
            heading = text[range.clone()].lines().next().unwrap_or_default().trim_matches(['#', ' ']);
            start = range.end;
        }
    }
    sections.push((heading, text[start..].trim_matches('\n')));
    sections
}

#[cfg(test)]
mod tests {
    use super::*;

    fn render(text: &str) -> String {
        Markdown::new(text).with_pictures("/files").render().into_string()
    }

    #[test]
    fn mathematics_becomes_mathml() {
        assert!(render("at most $10^{18}$").contains("<math><msup><mn>10</mn><mn>18</mn></msup></math>"));
        assert!(render(r"$$a \oplus b$$").contains(r#"<math display="block">"#));
        assert!(render(r"$\operatorname{mex}(S)$").contains(">mex</mo>"));
        assert!(render(r"$\nonsense{<}$").contains(r"\nonsense{&lt;}</code>"));
    }

    #[test]
    fn markup_stays_text() {
        for text in [
            "<script>x</script>",
            "a <img src=x onerror=y> b",
            r"$\text{<img src=x>}$",
            r"$\texttt{<script>}$",
            r"$\operatorname{<script>}$",
            r"$\operatorname*{\textless script>}$",
            r"$\operatorname<script>$",
            r"$\mathrm{<script>}$",
            r"$$\begin{align}x\tag{<script>}\end{align}$$",
            r#"$$\begin{align}x\label{"><script>}\end{align}$$"#,
            r#"$\eqref{"><script>}$"#,
            r#"$\color{"><script>}x$"#,
            "```\"><script>\nx\n```",
        ] {
            let page = render(text);
            assert!(!page.contains("<script") && !page.contains("<img"), "{text} gave {page}");
        }
    }

    #[test]
    fn addresses_are_tame() {
        assert_eq!(render("[a](JavaScript:x)"), "<p><a href=\"\">a</a></p>\n");
        assert_eq!(render("[a](https://example.org)"), "<p><a href=\"https://example.org\">a</a></p>\n");
        assert!(render("![a](https://example.org/a.png)").contains("src=\"\""));
        assert!(render("![a](./a.png)").contains("src=\"/files/a.png\""));
    }

    #[test]
    fn sections_ignore_code_and_lesser_headings() {
        let text = "one\n\n## A\n```\n# no\n```\n### small\n\nB\n--\ntwo";
        assert_eq!(sections(text), [("", "one"), ("A", "```\n# no\n```\n### small"), ("B", "two")]);
    }
}
