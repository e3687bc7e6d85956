//! Laws of sums: the law of one part, and the Sprague-Grundy theorem.

use foregone_rules::facts::{Independent, Variety};
use foregone_rules::{
    Arith, Clause, Error, Expr, Fold, Game, Int, Kind, Position, Query, Result, Step, Type, Value, Var,
};
use foregone_search::{Measure, Valuer, try_each_step};

use crate::NoLaw;
use crate::linear::{Extent, Law};
use crate::periodic::{Hunt, Periodic};

/// What is known of the Grundy values of one part.
pub enum PartLaw {
    /// One heap whose period is not found yet. Each heap that is asked about takes the hunt further.
    Hunting(Box<Hunt>),
    /// One heap with a period.
    Periodic(Periodic),
    /// A law of linear arithmetic, and its formula if there is a short one.
    Linear(Box<Law>, Option<Expr>),
}

impl PartLaw {
    /// The law of `part`, or the start of a hunt for it. Lists have the lengths that they have in `sample`.
    pub fn find(part: &Game, sample: &[Value]) -> Result<PartLaw, NoLaw> {
        if let Some(hunt) = Hunt::new(part, Measure::Grundy) {
            return Ok(PartLaw::Hunting(Box::new(hunt)));
        }
        let mut query = Query::of_givens(&part.program, &part.givens);
        for (variable, value) in part.program.position.iter().zip(sample) {
            query.set(&variable.name, value.clone())?;
        }
        let law = Law::find_grundy(&query, &part.budget)?;
        let plain = part.program.position.iter().all(|variable| variable.ty.is_integer());
        let formula = if plain { law.grundy_formula(Extent::Play, &part.budget)? } else { None };
        Ok(PartLaw::Linear(Box::new(law), formula))
    }

    /// Takes a hunt on to about `most` heaps.
    fn pursue(&mut self, part: &Game, most: usize) -> Result<()> {
        if let PartLaw::Hunting(hunt) = self
            && let Some(law) = hunt.pursue(most, &part.budget)?
        {
            *self = PartLaw::Periodic(law);
        }
        Ok(())
    }

    /// The period, if this is one heap and it is found by a hunt that is worth making for a heap of `size`.
    pub fn period(&mut self, part: &Game, size: &Int) -> Result<Option<&Periodic>> {
        self.pursue(part, Hunt::worth(size))?;
        Ok(if let PartLaw::Periodic(law) = self { Some(law) } else { None })
    }

    /// The Grundy value as an expression over the variables of `part`, if it is short.
    pub fn formula(&self, part: &Game) -> Option<String> {
        match self {
            PartLaw::Hunting(_) => None,
            PartLaw::Periodic(law) => law.pattern().formula(&part.program.position[0].name),
            PartLaw::Linear(_, formula) => formula.as_ref().map(|formula| part.program.show(formula)),
        }
    }
}

impl Valuer for PartLaw {
    #[inline]
    fn grundy(&mut self, game: &Game, values: &[Value]) -> Result<Option<Int>> {
        if let PartLaw::Hunting(_) = self {
            self.pursue(game, Hunt::worth(values[0].int()))?;
        }
        match self {
            PartLaw::Hunting(_) => Ok(None),
            PartLaw::Periodic(law) => law.grundy(game, values),
            PartLaw::Linear(_, Some(Expr { kind: Kind::Var(Var::Position(index)), .. })) => {
                Ok(Some(values[*index].int().clone()))
            }
            PartLaw::Linear(_, Some(formula)) => Ok(Some(game.eval(formula, values)?.int().clone())),
            PartLaw::Linear(law, None) => Ok(law.grundy(game, &Position::new(values.to_vec()))),
        }
    }

    fn lower(&mut self, game: &Game, values: &[Value], target: &Int) -> Result<Option<Step>> {
        match self {
            PartLaw::Hunting(_) => Ok(None),
            PartLaw::Periodic(law) => law.lower(game, values, target),
            PartLaw::Linear(..) => Ok(self.all_steps_to(game, values, target, 1)?.and_then(|mut steps| steps.pop())),
        }
    }

    fn all_steps_to(&mut self, game: &Game, values: &[Value], target: &Int, most: usize) -> Result<Option<Vec<Step>>> {
        let PartLaw::Linear(law, _) = self else { return try_each_step(self, game, values, target, most) };
        match law.steps_to(game, &Position::new(values.to_vec()), target, most) {
            Err(NoLaw::Stopped(stop)) => Err(Error::Stopped(stop)),
            steps => Ok(steps.unwrap_or(None)),
        }
    }
}

/// The law of every position of a sum, however many parts it has.
pub struct SumLaw {
    whole: Game,
    independent: Independent,
    parts: Vec<(Game, PartLaw)>,
}

impl SumLaw {
    /// Proves the law of each kind of part, within the game's budget and with tables of at most `most` heaps.
    pub fn find(game: &Game, most: usize) -> Result<SumLaw, NoLaw> {
        let independent = game.program.independent().ok_or_else(|| NoLaw::declined("the position is not a sum"))?;
        if !independent.is_uniform() {
            return Err(NoLaw::declined("the parts of the sum do not all have the same moves"));
        }
        let mut parts = Vec::new();
        for program in 0..independent.programs.len() {
            let part = independent.game(game, &Variety { program, givens: Vec::new() })?;
            let part = part.ok_or_else(|| NoLaw::declined("an end rule joins the parts"))?;
            let mut law = PartLaw::find(&part, &[])?;
            if matches!(&law, PartLaw::Hunting(hunt) if hunt.table().octal().has_negatives) {
                return Err(NoLaw::declined("a heap may be negative; declare it a `nat`"));
            }
            law.pursue(&part, most)?;
            if let PartLaw::Hunting(_) = law {
                return Err(NoLaw::NotFound);
            }
            parts.push((part, law));
        }
        Ok(SumLaw { whole: game.clone(), independent, parts })
    }

    /// The game and the law of each kind of part.
    pub fn parts(&self) -> &[(Game, PartLaw)] {
        &self.parts
    }

    /// The Grundy value of a start as an expression of the language, if each part's is short.
    pub fn formula(&self) -> Option<String> {
        let mut whole = self.whole.program.as_ref().clone();
        let each = self.parts.iter().map(|(part, law)| law.formula(part)).collect::<Option<Vec<_>>>()?;
        if !whole.splits() && self.independent.selector(0).is_none() {
            return Some(format!("xor({})", each.join(", ")));
        }
        let value = self.parts[0].0.program.as_ref().clone().parse_expression(&each[0], &Type::Int).ok()?;
        let of_part = |fields: &[Expr]| {
            let field =
                |inner: Expr| if let Kind::Var(Var::Position(at)) = inner.kind { fields[at].clone() } else { inner };
            value.clone().rewritten(&mut { field })
        };
        let of_tuple = |part: &Expr| if let Kind::Items(fields) = &part.kind { Some(of_part(fields)) } else { None };
        let values = match whole.start.clone().map(|start| start.kind) {
            None if whole.splits() => return each.into_iter().next(),
            None if each[0] == whole.position[0].name => return Some(format!("xor({})", each[0])),
            None => {
                let name = ["h", "x", "heap", "part"].into_iter().find(|name| whole.variable(name).is_err())?;
                let (heap, list) = (whole.fresh_local(name), Expr::var(Var::Position(0), &whole.position[0].ty));
                let value = of_part(&[Expr::var(Var::Local(heap), &Type::Int)]);
                Kind::Comprehension(Box::new(value), vec![Clause::For(heap, list)])
            }
            Some(Kind::Comprehension(part, clauses)) => Kind::Comprehension(Box::new(of_tuple(&part)?), clauses),
            Some(Kind::Items(parts)) => Kind::Items(parts.iter().map(of_tuple).collect::<Option<_>>()?),
            Some(_) => return None,
        };
        let xor = Kind::Fold(Fold::Total(Arith::Xor), Box::new(Expr::new(values, Type::Int.list())));
        Some(whole.show(&Expr::new(xor, Type::Int)))
    }
}
