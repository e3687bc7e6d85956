//! The LaTeX of Kattis statements, as Markdown. An unknown command is dropped, and the text of its arguments kept.

/// The statement in Markdown, with its formulas still in TeX.
pub fn latex_to_markdown(source: &str) -> String {
    let mut reader = Reader { rest: source, out: String::new(), closers: Vec::new(), lists: Vec::new(), rows: None };
    while let Some(letter) = reader.next() {
        reader.letter(letter);
    }
    reader.out
}

struct Reader<'a> {
    rest: &'a str,
    out: String,
    /// What to write when each open brace closes.
    closers: Vec<&'static str>,
    /// The marker of each open list.
    lists: Vec<&'static str>,
    /// Inside a table: its columns, and whether its first row has ended.
    rows: Option<(usize, bool)>,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Option<char> {
        let letter = self.rest.chars().next()?;
        self.rest = &self.rest[letter.len_utf8()..];
        Some(letter)
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    /// The text before `end`, which is passed over.
    fn until(&mut self, end: &str) -> &'a str {
        let text;
        (text, self.rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        text
    }

    /// The next `{argument}` as it was typed, after any `[options]`.
    fn argument(&mut self) -> &'a str {
        self.options();
        if !self.eat("{") {
            return "";
        }
        let mut depth = 1;
        let end = self.rest.find(|letter| {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            depth == 0
        });
        let text = &self.rest[..end.unwrap_or(self.rest.len())];
        self.rest = self.rest.get(text.len() + 1..).unwrap_or_default();
        text
    }

    fn options(&mut self) -> &'a str {
        if self.eat("[") { self.until("]") } else { "" }
    }

    fn letter(&mut self, letter: char) {
        match letter {
            '%' => self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest.trim_start_matches([' ', '\t'])),
            '\\' => self.command(),
            '$' if self.eat("$") => self.formula("$$", "$$"),
            '$' => self.formula("$", "$"),
            '{' => self.closers.push(""),
            '}' => self.out += self.closers.pop().unwrap_or_default(),
            '\n' if self.rows.is_some() => self.out.push(' '),
            '\n' => {
                self.rest = self.rest.trim_start_matches([' ', '\t']);
                self.new_line();
            }
            '&' if self.rows.is_some() => self.out.push('|'),
            '~' => self.out.push('\u{a0}'),
            '`' if self.eat("`") => self.out.push('“'),
            '`' => self.out.push('‘'),
            '\'' if self.eat("'") => self.out.push('”'),
            '-' if self.eat("--") => self.out.push('—'),
            '-' if self.eat("-") => self.out.push('–'),
            _ => self.literal(letter),
        }
    }

    fn literal(&mut self, letter: char) {
        if "*_#[]<>|$&\\".contains(letter) {
            self.out.push('\\');
        }
        self.out.push(letter);
    }

    /// Lists deeper than LaTeX allows are not indented further.
    fn new_line(&mut self) {
        self.out += &format!("\n{}", "   ".repeat(self.lists.len().min(4)));
    }

    fn formula(&mut self, end: &str, fence: &str) {
        let tex = self.until(end).split_whitespace().collect::<Vec<_>>().join(" ");
        self.out += &format!("{fence}{tex}{fence}");
    }

    /// Writes `open` now, and `close` at the end of the argument, or of the group around a switch such as `\em`.
    fn wrap(&mut self, open: &str, close: &'static str) {
        if self.eat("{") {
            self.closers.push("");
        }
        self.rest = self.rest.trim_start();
        if let Some(closer) = self.closers.last_mut().filter(|closer| closer.is_empty()) {
            *closer = close;
            self.out += open;
        }
    }

    fn command(&mut self) {
        let name;
        (name, self.rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_alphabetic).count());
        self.eat("*");
        match name {
            "" => self.symbol(),
            "section" => self.wrap("\n\n## ", "\n\n"),
            "subsection" | "subsubsection" | "paragraph" => self.wrap("\n\n### ", "\n\n"),
            "emph" | "textit" | "em" | "it" => self.wrap("*", "*"),
            "textbf" | "bf" => self.wrap("**", "**"),
            "caption" => self.wrap("\n\n*", "*\n\n"),
            "footnote" => self.wrap(" (", ")"),
            "texttt" | "url" => {
                let code = self.argument().replace('\\', "");
                self.code(&code);
            }
            "verb" => {
                let fence = self.next().map(String::from).unwrap_or_default();
                let code = self.until(&fence);
                self.code(code);
            }
            "includegraphics" => {
                let file = self.argument();
                self.out += &format!("![{file}](<{file}>)");
            }
            "illustration" => {
                let (_width, file) = (self.argument(), self.argument());
                self.out += &format!("\n\n![{file}](<{file}>)");
                self.wrap("\n\n*", "*\n\n");
            }
            "problemname" | "label" | "ref" | "vspace" | "hspace" | "href" | "cline" => _ = self.argument(),
            "newcommand" | "renewcommand" | "setlength" => _ = (self.argument(), self.argument()),
            "item" => {
                let (label, depth) = (self.options(), self.lists.len().clamp(1, 4) - 1);
                self.out += &format!("\n{}{}{label}", "   ".repeat(depth), self.lists.last().unwrap_or(&"-  "));
                self.rest = self.rest.trim_start();
            }
            "ldots" | "dots" => self.out.push('…'),
            "LaTeX" | "TeX" => self.out += name,
            "begin" => self.begin(),
            "end" => self.end(),
            _ => {}
        }
    }

    fn code(&mut self, code: &str) {
        self.out += &format!("`` {code} ``");
    }

    /// A backslash before something other than a letter.
    fn symbol(&mut self) {
        let Some(symbol) = self.next() else { return };
        match (symbol, self.rows) {
            ('\\', Some((columns, ruled))) => {
                self.out += "|\n|";
                if !ruled {
                    self.out += &format!("{}\n|", "-|".repeat(columns));
                }
                self.rows = Some((columns, true));
            }
            ('\\', None) => {
                self.out += "  ";
                self.rest = self.rest.trim_start();
                self.new_line();
            }
            ('[', _) => self.formula("\\]", "$$"),
            ('(', _) => self.formula("\\)", "$"),
            (',' | ';' | ' ', _) => self.out.push(' '),
            ('-' | '!' | '/' | '@', _) => {}
            ('\'' | '`' | '"' | '^' | '~', _) => {
                let accent =
                    ['\u{301}', '\u{300}', '\u{308}', '\u{302}', '\u{303}']["'`\"^~".find(symbol).unwrap_or(0)];
                let base = if self.rest.starts_with('{') { self.argument().chars().last() } else { self.next() };
                self.out.extend(base.map_or(vec![symbol], |base| vec![base, accent]));
            }
            _ => self.literal(symbol),
        }
    }

    fn begin(&mut self) {
        let name = self.argument();
        let end = format!("\\end{{{name}}}");
        match name.trim_end_matches('*') {
            "itemize" | "description" => self.lists.push("-  "),
            "enumerate" => self.lists.push("1. "),
            "verbatim" | "lstlisting" => {
                let code = self.until(&end).trim_matches('\n');
                self.out += &format!("\n\n````\n{code}\n````\n\n");
            }
            "equation" | "displaymath" => self.formula(&end, "$$"),
            "align" | "gather" => {
                self.out += &format!("$$\\begin{{{name}}}");
                self.formula(&end, "");
                self.out += &format!("{end}$$");
            }
            "tabular" => {
                let columns = self.argument().split(['{', '}']).step_by(2).flat_map(str::chars);
                self.rows = Some((columns.filter(char::is_ascii_alphabetic).count(), false));
                self.out += "\n\n|";
            }
            "minipage" | "subfigure" => _ = self.argument(),
            "wrapfigure" => _ = (self.argument(), self.argument()),
            "tikzpicture" | "comment" => _ = self.until(&end),
            "Input" | "Output" | "Interaction" => self.out += &format!("\n\n## {name}\n\n"),
            _ => _ = self.options(),
        }
    }

    fn end(&mut self) {
        match self.argument() {
            "itemize" | "description" | "enumerate" => _ = self.lists.pop(),
            "tabular" => {
                self.rows = None;
                self.out.truncate(self.out.trim_end_matches([' ', '|']).len());
            }
            _ => {}
        }
        self.out.push('\n');
        self.new_line();
    }
}

#[cfg(test)]
mod tests {
    use maud::Render;

    use super::*;
    use crate::text::Markdown;

    fn page(latex: &str) -> String {
        Markdown::new(&latex_to_markdown(latex)).with_pictures("").render().into_string().replace('\n', "")
    }

    #[test]
    fn reads_what_statements_use() {
        for (latex, html) in [
            ("\\problemname{X}% note\nA \\emph{b} {\\bf c}", "<p>A <em>b</em> <strong>c</strong></p>"),
            (r"\section*{Input} ``\texttt{a\_b}'' 5\%", "<h2>Input</h2><p>“<code>a_b</code>” 5%</p>"),
            ("\\begin{itemize}\n    \\item a\n    \\item b\n\\end{itemize}c", "<ul><li><p>a</p></li><li>b</li></ul>"),
            (
                r"\begin{tabular}{|l|p{2cm}|}\hline a & b \\ c & d \\ \hline\end{tabular}",
                "<td>c</td><td>d</td></tr></tb",
            ),
            (r"\includegraphics[width=3cm]{a.png}", r#"<img src="/a.png""#),
            ("$ n\n\\le 5 $", "<math><mi>n</mi><mo>≤</mo><mn>5</mn></math>"),
            (r"<b>*x*</b>", "<p>&lt;b&gt;*x*&lt;/b&gt;</p>"),
        ] {
            let unwrapped = |text: &str| text.replace("<li><p>", "<li>").replace("</p></li>", "</li>");
            assert!(unwrapped(&page(latex)).contains(&unwrapped(html)), "{latex} gave {}", page(latex));
        }
    }

    #[test]
    fn text_before_a_sudden_end_is_kept() {
        let tail = r#"\begin{tabular}{ll}\verb|é|\"{o}\'e \[x\] \illustration{1}{a}{b} \item[c] $$y$$ }}\end{tabular}"#;
        for (end, _) in tail.char_indices() {
            assert!(page(&format!("kept {}", &tail[..end])).contains("kept"));
        }
    }
}
