//! Lists whose entries may be independent games.
//!
//! If they are, the Grundy value of a list is the xor of those of its entries, and one entry is far easier to study.
//! Nothing here reads that off the rules: the resulting formula is tested on whole lists like any other.

use foregone_rules::{Builtin, Expr, Kind, Result, Type, Var};
use foregone_search::Measure;
use itertools::Itertools;

use super::data::{Scope, Survey, unused_name};
use super::fitting::Domain;
use super::formula::Phrase;
use super::hypothesis::{Formula, Hypothesis, Pattern};
use super::inquiry::{Approach, Inquiry, Survivor, inquire};

const APPROACHES: &[Approach] = &[
    Approach::Formula(0, Domain::Whole),
    Approach::Period,
    Approach::Formula(1, Domain::Whole),
    Approach::Formula(2, Domain::Whole),
];

impl Inquiry {
    pub fn fit_heaps(&mut self) -> Result<Survivor> {
        let family = self.survey.family.clone();
        let is_list = |column: &usize| matches!(family.program().position[*column].ty, Type::List(_));
        let lists = family.free().filter(is_list).collect_vec();
        let Some(&list) =
            lists.last().filter(|_| family.program().has_grundy_values() && family.scope.length.is_none())
        else {
            return Ok(None);
        };
        if !self.cancels_its_copy(&lists)? {
            return Ok(None);
        }
        self.tried.push("the xor of a Grundy value for each entry".to_owned());
        let single = [Scope { length: Some(1), ..family.scope.clone() }];
        let found = inquire(&single, Measure::Grundy, APPROACHES, &family.game.budget, &mut Vec::new())?;
        let Some(Pattern::Values(mut formula)) = found.map(|found| found.hypothesis.pattern) else { return Ok(None) };

        let name = &family.program().position[list].name;
        let bound = unused_name(family.program(), if lists.len() == 1 { "h" } else { "k" });
        let each = Expr::var(Var::Local(formula.program.fresh_local(&bound)), &Type::Int);
        let one = formula.program.show(&formula.expr.rewritten(&mut |inner| match &inner.kind {
            Kind::Builtin(Builtin::Index, args)
                if let Kind::Var(Var::Position(column)) = args[0].kind
                    && lists.contains(&column) =>
            {
                if lists.len() == 1 {
                    each.clone()
                } else {
                    Expr::builtin(Builtin::Index, [args[0].clone(), each.clone()], inner.ty.clone())
                }
            }
            _ => inner,
        }));
        let (over, words) = match lists.len() {
            1 => (name.clone(), formula.words.replace(&format!("{name}[0]"), &bound)),
            _ => (format!("indices({name})"), formula.words.replace("[0]", &format!("[{bound}]"))),
        };
        let total = Phrase::new(
            format!("xor(({one}) for {bound} in {over})"),
            format!("the xor of ({words}), over each {bound} in {over},"),
        );
        let pattern = match self.survey.measure {
            Measure::Grundy => Pattern::Values(Formula::parse(&family, &total, &Type::Int)?),
            _ => {
                let losing = Formula::parse(&family, &Phrase::fill("{0} == 0", "{0} is 0", &[&total]), &Type::Bool)?;
                Pattern::Outcomes { losing, drawn: None }
            }
        };
        self.survivor(Hypothesis::new(pattern), 0)
    }

    /// Whether two copies of a short list are always lost, as any sum of a game with itself is.
    fn cancels_its_copy(&mut self, lists: &[usize]) -> Result<bool> {
        let Survey { family, samples, measure, .. } = &self.survey;
        let lost = if *measure == Measure::Grundy { 0 } else { -1 };
        let short =
            samples.iter().filter(|sample| lists.iter().all(|&list| (1..=2).contains(&sample.row[list].length())));
        let doubled = short.filter_map(|sample| {
            let mut row = sample.row.clone();
            lists.iter().for_each(|&list| row[list] = [row[list].items(), row[list].items()].concat().into());
            family.start(&family.row(&family.free_values(&row))?)
        });
        for start in doubled.take(64).collect_vec() {
            if self.survey.value(&start, self.effort / 8)?.is_some_and(|value| value != lost) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
