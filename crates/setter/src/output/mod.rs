//! What a right output looks like, and how moves are spoken of.

use foregone_rules::{Int, Outcome, Program, Step, Type, Value};
use itertools::Itertools;

use crate::{Result, error::refuse, formula::Scope, input::Record, manifest::Manifest};

mod template;

use template::Template;

/// Separates the right outputs of one query in an answer file.
pub(crate) const OR: &str = "|";
/// Stands for a move in a template.
const MOVE: &str = "{move}";
/// What templates can read besides the fields, in the order of [`Measures`].
const MEASURES: [&str; 3] = ["score", "grundy", "length"];

/// A position's score, Grundy value and length, where they are known.
pub(crate) type Measures = [Option<Int>; 3];

#[derive(Clone, Debug)]
pub(crate) struct Output {
    forms: Vec<Form>,
    /// For each move, how to say that it is being made and that someone makes it.
    phrases: Vec<[Option<Template>; 2]>,
    fields: usize,
    /// Whether only the first optimal move is right, not any.
    pub first_move: bool,
    pub case_sensitive: bool,
}

/// One way that the output for a query can look.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    /// When it applies, unless it always does.
    pub outcome: Option<Outcome>,
    /// The move that it names.
    pub rule: Option<usize>,
    template: Template,
}

impl Output {
    pub(crate) fn of(manifest: &Manifest, rules: &Program, fields: &Scope) -> Result<Output> {
        if let Some(name) = manifest.moves.keys().find(|name| rules.moves.iter().all(|rule| rule.name != **name)) {
            refuse!("[moves] has `{name}`, which is not a move of the rules");
        }
        let mut scope = fields.clone();
        for name in MEASURES {
            let taken = fields.0.iter().any(|field| field.0 == name);
            scope.push(&if taken { format!("game_{name}") } else { name.into() }, Type::Int);
        }
        let scope_of = |rule: usize| {
            let mut scope = scope.clone();
            for parameter in &rules.moves[rule].parameters {
                let ty = parameter.domain.ty.element().cloned().unwrap_or(Type::Int);
                scope.push(&rules.locals[parameter.local.0], ty);
            }
            scope
        };
        let entry = |rule: usize| manifest.moves.get(&rules.moves[rule].name);

        let given = &manifest.output;
        let (win, lose, draw) = (Some(Outcome::Win), Some(Outcome::Lose), Some(Outcome::Draw));
        let texts = [(lose, &given.lose), (draw, &given.draw), (win, &given.win), (None, &given.always)];
        let texts = texts.into_iter().filter_map(|(outcome, text)| Some((outcome, text.as_deref()?))).collect_vec();
        if texts.is_empty() || given.always.is_some() && texts.len() > 1 {
            refuse!("[output] needs `win` and `lose`, with `draw` if there are draws, or else only `always`");
        }
        let mut forms = Vec::new();
        for (outcome, text) in texts {
            if !text.contains(MOVE) {
                forms.push(Form { outcome, rule: None, template: Template::parse(text, &scope)? });
                continue;
            }
            for (rule, declared) in rules.moves.iter().enumerate() {
                let arguments =
                    || declared.parameters.iter().map(|p| format!("{{{}}}", rules.locals[p.local.0])).join(" ");
                let written =
                    entry(rule).and_then(|entry| entry.write.clone()).unwrap_or_else(|| match rules.moves.len() {
                        1 => arguments(),
                        _ => format!("{} {}", declared.name, arguments()),
                    });
                let template = Template::parse(&text.replace(MOVE, &written), &scope_of(rule))?;
                forms.push(Form { outcome, rule: Some(rule), template });
            }
        }
        let phrases = (0..rules.moves.len()).map(|rule| {
            let parse = |text: Option<&String>| text.map(|text| Template::parse(text, &scope_of(rule))).transpose();
            Ok([parse(entry(rule).and_then(|e| e.doing.as_ref()))?, parse(entry(rule).and_then(|e| e.does.as_ref()))?])
        });
        Ok(Output {
            forms,
            phrases: phrases.collect::<Result<_>>()?,
            fields: fields.0.len(),
            first_move: given.first_move,
            case_sensitive: given.case_sensitive.unwrap_or(manifest.input.method.is_some()),
        })
    }

    /// Whether some output names a move.
    pub(crate) fn names_moves(&self) -> bool {
        self.forms.iter().any(|form| form.rule.is_some())
    }

    /// Whether a query can have several right outputs.
    pub(crate) fn has_choices(&self) -> bool {
        self.names_moves() && !self.first_move
    }

    /// Whether the output says who wins.
    pub(crate) fn tells_outcome(&self) -> bool {
        self.forms.iter().any(|form| form.outcome.is_some())
    }

    /// Which of the [`Measures`] some output shows.
    pub(crate) fn measures(&self) -> [bool; 3] {
        std::array::from_fn(|index| self.forms.iter().any(|form| form.template.reads(self.fields + index)))
    }

    /// Every right output for a solved query. There is none if the templates have no way to say the answer.
    pub(crate) fn write(
        &self,
        record: &Record,
        outcome: Outcome,
        measures: &Measures,
        moves: &[Step],
    ) -> Result<Vec<String>> {
        let mut outputs = Vec::new();
        for form in self.forms.iter().filter(|form| form.outcome.is_none_or(|applies| applies == outcome)) {
            if (0..measures.len()).any(|index| measures[index].is_none() && form.template.reads(self.fields + index)) {
                continue;
            }
            if form.rule.is_none() {
                outputs.push(form.template.fill(&values(record, measures, &[]))?);
            }
            for step in
                moves.iter().filter(|step| Some(step.rule) == form.rule).sorted_by_key(|step| (step.part, &step.args))
            {
                outputs.push(form.template.fill(&values(record, measures, &step.args))?);
            }
        }
        Ok(outputs.into_iter().unique().take(if self.first_move { 1 } else { usize::MAX }).collect())
    }

    /// The forms that `words` can start with, those with the most fixed text first.
    pub(crate) fn forms_of(&self, words: &[&str]) -> Vec<&Form> {
        let fitting = self.forms.iter().filter_map(|form| Some((form.template.fit(words)?, form)));
        fitting.sorted_by_key(|&(fixed, _)| std::cmp::Reverse(fixed)).map(|(_, form)| form).collect()
    }

    /// The arguments of the move that `words` name in a form, if they can be read off.
    pub(crate) fn arguments(
        &self,
        form: &Form,
        rules: &Program,
        record: &Record,
        words: &[&str],
    ) -> Option<Vec<Value>> {
        let blank = |ty: Option<&Type>| if ty == Some(&Type::Str) { Value::from("") } else { Value::from(0) };
        let blanks = rules.moves[form.rule?].parameters.iter().map(|p| blank(p.domain.ty.element())).collect_vec();
        if rules.moves[form.rule?]
            .parameters
            .iter()
            .any(|p| !matches!(p.domain.ty.element(), Some(Type::Int | Type::Str)))
        {
            return None;
        }
        let (mut values, first) = (values(record, &Measures::default(), &blanks), self.fields + MEASURES.len());
        for index in first..values.len() {
            values[index] = form.template.solve_for(index, &values, words)?;
        }
        let written = form.template.fill(&values).ok()?;
        let same = written.split_whitespace().zip(words).all(|(ours, theirs)| ours.eq_ignore_ascii_case(theirs));
        same.then(|| values.split_off(first))
    }

    /// A move as the subject of a sentence, "taking 2", and as what someone does, "takes 2".
    pub(crate) fn phrases(&self, rules: &Program, record: &Record, rule: usize, arguments: &[Value]) -> [String; 2] {
        let values = values(record, &Measures::default(), arguments);
        let say = |index: usize, verb: &str| {
            let own = self.phrases[rule][index].as_ref().and_then(|template| template.fill(&values).ok());
            own.unwrap_or_else(|| format!("{verb} {}", rules.show_move(rule, arguments)))
        };
        [say(0, "playing"), say(1, "plays")]
    }
}

impl Form {
    /// The number of words in it.
    pub(crate) fn len(&self) -> usize {
        self.template.len()
    }
}

/// What templates are filled in from.
fn values(record: &Record, measures: &Measures, arguments: &[Value]) -> Vec<Value> {
    let measures = measures.iter().map(|measure| measure.clone().unwrap_or_default().into());
    record.iter().cloned().chain(measures).chain(arguments.iter().cloned()).collect()
}
