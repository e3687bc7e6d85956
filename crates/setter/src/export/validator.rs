//! The input validator of a game problem, as a Python program.

use foregone_rules::{Expr, Var};
use itertools::Itertools;

use super::python::{Names, literal};
use crate::{
    Error, Result,
    design::Design,
    formula::Formula,
    input::{Domain, End, Field, Line},
};

/// The program, and the conditions that it could not be made to check.
pub(super) fn write(design: &Design) -> Result<(String, Vec<String>)> {
    let format = &design.format;
    let fields = format.fields.iter().map(|field| format!("field_{}", field.name)).collect();
    let mut writer =
        Writer { design, fields, code: include_str!("validator.py").into(), depth: 0, unchecked: Vec::new() };
    let (shared, own) = format.lines.split_at(format.shared_lines);
    shared.iter().try_for_each(|line| writer.line(line))?;
    writer.say("totals: Counter[str] = Counter()\nqueries = 0");
    writer.say(&match &format.repeat.end {
        End::Fixed => format!("while queries < {}:", format.repeat.counts.end()),
        End::Counted(field) => format!("while queries < {}:", writer.fields[*field]),
        End::Marked(words) if words.is_empty() => "while reader.goes_on([]):".into(),
        End::Marked(words) => format!("while reader.goes_on([{}]):", literal(&words.join(" "))),
    });
    writer.depth += 1;
    writer.say("queries += 1");
    own.iter().try_for_each(|line| writer.line(line))?;
    writer.conditions();
    writer.depth -= 1;
    let (least, most) = format.repeat.counts.clone().into_inner();
    writer.say(&format!("require({least} <= queries <= {most}, \"the number of queries is out of range\")"));
    writer.say("reader.end()\nsys.exit(VALID)");
    Ok((writer.code, writer.unchecked))
}

struct Writer<'a> {
    design: &'a Design,
    /// What Python calls each field.
    fields: Vec<String>,
    code: String,
    depth: usize,
    unchecked: Vec<String>,
}

impl Writer<'_> {
    fn say(&mut self, lines: &str) {
        self.code.extend(lines.lines().map(|line| format!("{}{line}\n", "    ".repeat(self.depth))));
    }

    fn require(&mut self, condition: &str, reason: &str) {
        self.say(&format!("require({condition}, {})", literal(reason)));
    }

    fn formula(&self, formula: &Formula, fields: &[String]) -> Result<String> {
        let python = Names { givens: fields, position: &[] }.python(&formula.expr);
        python.ok_or_else(|| Error::invalid(format!("`{}` cannot be written in the exported validator", formula.text)))
    }

    fn line(&mut self, line: &Line) -> Result<()> {
        let format = &self.design.format;
        if let Some(rows) = &format.fields[line.start].rows {
            format.columns(line).for_each(|index| self.say(&format!("{} = []", self.fields[index])));
            self.say(&format!("for _ in range({}):", self.formula(rows, &self.fields)?));
            self.depth += 1;
            self.say("reader.line()");
            let mut in_row = self.fields.clone();
            for index in format.columns(line) {
                self.say(&format!("{}.append({})", self.fields[index], self.cell(&format.fields[index], &in_row)?));
                in_row[index] += "[-1]";
            }
            self.depth -= 1;
        } else {
            self.say("reader.line()");
            for index in line.clone() {
                self.say(&format!("{} = {}", self.fields[index], self.cell(&format.fields[index], &self.fields)?));
            }
        }
        line.clone().try_for_each(|index| self.whole(index))
    }

    /// Reads what a field has on one line.
    fn cell(&self, field: &Field, in_row: &[String]) -> Result<String> {
        let (name, range) = (literal(&field.name), self.range(field, in_row)?);
        let leaf = match &field.domain {
            Domain::Word { letters, once, .. } => {
                format!("reader.text({name}, {range}, {})", literal(&letters.iter().chain(once).collect::<String>()))
            }
            _ => format!("reader.number({name}, {range})"),
        };
        Ok(match &field.width {
            Some(width) => format!("[{leaf} for _ in range({})]", self.formula(width, &self.fields)?),
            None => leaf,
        })
    }

    fn range(&self, field: &Field, in_row: &[String]) -> Result<String> {
        let ends = field.bounds().into_iter().flat_map(|bounds| [&bounds.least, &bounds.most]);
        Ok(ends.map(|end| self.formula(end, in_row)).collect::<Result<Vec<_>>>()?.join(", "))
    }

    /// Checks what must hold of a field as a whole.
    fn whole(&mut self, index: usize) -> Result<()> {
        let format = &self.design.format;
        let (field, value) = (&format.fields[index], self.fields[index].clone());
        let (name, leaves) = (&field.name, format!("leaves({value})"));
        match &field.domain {
            Domain::Graph { kind, ends: [from, to] } => {
                let range = self.range(&format.fields[*from], &self.fields)?;
                self.say(&format!(
                    "{value} = graph(\"{}\", {range}, {}, {})",
                    kind.name(),
                    self.fields[*from],
                    self.fields[*to]
                ));
            }
            Domain::Word { once, .. } => {
                for letter in once.iter().map(|letter| literal(&letter.to_string())) {
                    self.require(
                        &format!("\"\".join({leaves}).count({letter}) == 1"),
                        &format!("{name} needs one {letter}"),
                    );
                }
            }
            Domain::Number(_) => {}
        }
        if field.distinct {
            self.require(&format!("len(set({leaves})) == len({leaves})"), &format!("{name} has a value twice"));
        }
        if field.sorted {
            self.require(&format!("sorted({leaves}) == {leaves}"), &format!("{name} is not sorted"));
        }
        if let Some(total) = field.total.as_ref().filter(|_| index >= format.shared_fields) {
            let amount = if matches!(field.domain, Domain::Number(_)) { value } else { format!("len({value})") };
            self.say(&format!("totals[\"{name}\"] += {amount}"));
            self.require(&format!("totals[\"{name}\"] <= {total}"), &format!("the total of {name} is too large"));
        }
        Ok(())
    }

    /// Checks the problem's constraints, and the rules' `require` and `assume`.
    fn conditions(&mut self) {
        let (design, fields) = (self.design, self.fields.clone());
        let (rules, on_fields) = (&design.rules, Names { givens: &fields, position: &[] });
        let mut conditions =
            design.format.constraints.iter().map(|c| (on_fields.python(&c.expr), c.text.clone())).collect_vec();
        // Each variable stands for the expression that gives its value. A list of names ends where one has none.
        let (mut givens, mut position) = (Vec::new(), Vec::new());
        for (var, variable) in rules.variables() {
            let value = match design.bindings.iter().find(|binding| binding.0 == variable.name) {
                Some((_, formula)) => on_fields.python(&formula.expr),
                None => variable
                    .default
                    .as_ref()
                    .and_then(|default| Names { givens: &givens, position: &position }.python(default)),
            };
            let Some(value) = value else { break };
            if matches!(var, Var::Given(_)) { &mut givens } else { &mut position }.push(value);
        }
        let on_rules = Names { givens: &givens, position: &position };
        let stated = rules.requires.iter().chain(&rules.assumes).flat_map(Expr::conjuncts);
        conditions.extend(stated.map(|condition| (on_rules.python(condition), rules.show(condition))));
        for (python, text) in conditions {
            match python {
                Some(python) => self.require(&python, &format!("{text} does not hold")),
                None => self.unchecked.push(text),
            }
        }
    }
}
