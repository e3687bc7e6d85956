//! Expressions as text of the language and as words, side by side.

use foregone_rules::{Builtin, Compare, Expr, Fold, Kind, Type};

/// An expression, written twice.
#[derive(Clone, Debug)]
pub(crate) struct Phrase {
    /// In the language, with brackets to spare.
    pub code: String,
    /// In English.
    pub words: String,
    /// The word or sign that joins its parts, if the words need brackets inside anything else.
    pub joint: Option<&'static str>,
}

impl Phrase {
    pub fn new(code: impl Into<String>, words: impl Into<String>) -> Self {
        Self { code: code.into(), words: words.into(), joint: None }
    }

    /// A phrase that is clearest as it is typed.
    pub fn plain(code: impl ToString) -> Self {
        Self::new(code.to_string(), code.to_string())
    }

    #[must_use]
    pub fn joined_by(self, joint: &'static str) -> Self {
        Self { joint: Some(joint), ..self }
    }

    /// The words, as a part of something larger.
    pub fn part(&self) -> String {
        if self.joint.is_some() { format!("({})", self.words) } else { self.words.clone() }
    }

    /// Fills each `{0}`, `{1}` and so on of two patterns with that one of `parts`.
    pub fn fill(code: &str, words: &str, parts: &[&Phrase]) -> Self {
        let filled = |pattern: &str, text: fn(&Phrase) -> String| {
            let mut pieces = pattern.split('{');
            let head = pieces.next().unwrap_or_default().to_owned();
            pieces.fold(head, |done, piece| {
                let (index, rest) = piece.split_once('}').expect("a hole is closed");
                done + &text(parts[index.parse::<usize>().expect("a hole is numbered")]) + rest
            })
        };
        Self::new(filled(code, |part| format!("({})", part.code)), filled(words, Phrase::part))
    }

    /// `self and other` or `self or other`, as `joint` says.
    #[must_use]
    pub fn connect(&self, joint: &'static str, other: &Phrase) -> Self {
        let side = |side: &Phrase| if side.joint == Some(joint) { side.words.clone() } else { side.part() };
        let words = format!("{}, {joint} {}", side(self), side(other));
        Self::new(format!("({}) {joint} ({})", self.code, other.code), words).joined_by(joint)
    }

    /// `yes if self else no`, of truth values or of numbers.
    #[must_use]
    pub fn select(&self, yes: &Phrase, no: &Phrase) -> Self {
        let code = format!("({}) if ({}) else ({})", yes.code, self.code, no.code);
        let yes = if yes.joint == Some("if") { yes.part() } else { yes.words.clone() };
        Self::new(code, format!("if {}, {yes}; otherwise {}", self.words, no.words)).joined_by("if")
    }
}

/// A condition, with words for its denial too.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub phrase: Phrase,
    pub denial: String,
}

impl Condition {
    /// Fills the patterns for the code, the words and the denial, as [`Phrase::fill`] does.
    pub fn fill([code, words, denial]: [&str; 3], parts: &[&Phrase]) -> Self {
        Self { phrase: Phrase::fill(code, words, parts), denial: Phrase::fill("", denial, parts).words }
    }

    /// The condition if `truth`, and otherwise its denial.
    pub fn stated(self, truth: bool) -> Phrase {
        if truth { self.phrase } else { Phrase::new(format!("not ({})", self.phrase.code), self.denial) }
    }
}

/// `expr` with each `not` pushed inwards as far as it goes, and no sorting before a fold.
pub(crate) fn tidied(expr: Expr) -> Expr {
    expr.rewritten(&mut |inner| match inner.kind {
        Kind::Not(operand) => denied(*operand),
        Kind::Fold(fold, ref items) if let Kind::Builtin(Builtin::Sorted, args) = &items.kind => {
            Expr::new(Kind::Fold(fold, Box::new(args[0].clone())), inner.ty)
        }
        _ => inner,
    })
}

fn denied(condition: Expr) -> Expr {
    let kind = match condition.kind {
        Kind::Not(operand) => return *operand,
        Kind::Compare(op, a, b) => Kind::Compare(Compare::negated(op), a, b),
        Kind::And(all) => Kind::Or(all.into_iter().map(denied).collect()),
        Kind::Or(all) => Kind::And(all.into_iter().map(denied).collect()),
        Kind::Fold(fold @ (Fold::All | Fold::Any), ref items)
            if let Kind::Comprehension(each, clauses) = &items.kind =>
        {
            let items =
                Expr::new(Kind::Comprehension(Box::new(denied(*each.clone())), clauses.clone()), items.ty.clone());
            Kind::Fold(if fold == Fold::All { Fold::Any } else { Fold::All }, Box::new(items))
        }
        _ => return condition.negated(),
    };
    Expr::new(kind, Type::Bool)
}
