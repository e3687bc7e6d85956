//! A Markdown statement in LaTeX. Only what stands between dollar signs is passed on as LaTeX.

use pulldown_cmark::{Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

/// Text that LaTeX prints as it is.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        match letter {
            '\\' => escaped += "\\textbackslash{}",
            '~' => escaped += "\\textasciitilde{}",
            '^' => escaped += "\\textasciicircum{}",
            '<' | '>' | '|' => escaped.extend(['$', letter, '$']),
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', letter]),
            '[' | ']' => escaped.extend(['{', letter, '}']),
            '≤' => escaped += "$\\le$",
            '≥' => escaped += "$\\ge$",
            '≠' => escaped += "$\\ne$",
            '−' => escaped += "$-$",
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// The LaTeX, with `picture` giving the name in the package of each picture, if it has one.
pub(super) fn convert(markdown: &str, mut picture: impl FnMut(&str) -> Option<String>) -> String {
    let (mut latex, mut in_code, mut first_cell, mut links) = (String::new(), false, false, Vec::new());
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION;
    let mut events = Parser::new_ext(markdown, options);
    while let Some(event) = events.next() {
        latex += &match event {
            Event::Start(Tag::Image { dest_url, .. }) if let Some(name) = picture(&dest_url) => {
                events.find(|event| *event == Event::End(TagEnd::Image));
                format!("\\includegraphics[width=0.6\\textwidth]{{{name}}}")
            }
            Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                links.push((link_type != LinkType::Autolink).then(|| format!(" (\\texttt{{{}}})", escape(&dest_url))));
                String::new()
            }
            Event::End(TagEnd::Link) => links.pop().flatten().unwrap_or_default(),
            Event::Text(text) if in_code => {
                text.lines().map(|line| format!("\\mbox{{}}{}\\\\\n", escape(line).replace(' ', "~"))).collect()
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => escape(&text),
            Event::Code(code) => format!("\\texttt{{{}}}", escape(&code)),
            Event::InlineMath(math) => format!("${math}$"),
            Event::DisplayMath(math) => format!("\\[{math}\\]"),
            Event::SoftBreak => "\n".into(),
            Event::HardBreak | Event::End(TagEnd::TableRow) => "\\\\\n".into(),
            Event::Start(Tag::Table(columns)) => format!("\\begin{{tabular}}{{{}}}\n", "l".repeat(columns.len())),
            Event::Start(tag) => {
                in_code = matches!(tag, Tag::CodeBlock(_));
                first_cell |= matches!(tag, Tag::TableHead | Tag::TableRow);
                if tag == Tag::TableCell && !std::mem::take(&mut first_cell) { " & " } else { opening(&tag) }.into()
            }
            Event::End(tag) => {
                in_code = false;
                closing(tag).into()
            }
            _ => String::new(),
        };
    }
    latex
}

fn opening(tag: &Tag) -> &'static str {
    match tag {
        Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. } => "\\section*{",
        Tag::Heading { .. } => "\\subsection*{",
        Tag::Emphasis => "\\emph{",
        Tag::Strong => "\\textbf{",
        Tag::List(None) => "\\begin{itemize}\n",
        Tag::List(Some(_)) => "\\begin{enumerate}\n",
        Tag::Item => "\\item ",
        Tag::BlockQuote(_) => "\\begin{quote}\n",
        Tag::CodeBlock(_) => "\\begin{quote}\\ttfamily\n",
        _ => "",
    }
}

fn closing(tag: TagEnd) -> &'static str {
    match tag {
        TagEnd::Paragraph | TagEnd::HtmlBlock => "\n\n",
        TagEnd::Heading(_) => "}\n",
        TagEnd::Emphasis | TagEnd::Strong => "}",
        TagEnd::List(false) => "\\end{itemize}\n\n",
        TagEnd::List(true) => "\\end{enumerate}\n\n",
        TagEnd::Item => "\n",
        TagEnd::BlockQuote(_) | TagEnd::CodeBlock => "\\end{quote}\n\n",
        TagEnd::TableHead => "\\\\ \\hline\n",
        TagEnd::Table => "\\end{tabular}\n\n",
        _ => "",
    }
}
