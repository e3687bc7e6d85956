//! The positions of a region, listed by compiled code.

use std::sync::Arc;

use foregone_codegen::{Effort, Entries, Layout};
use foregone_rules::{
    Arith, Expr, Game, Kind, Move, Parameter, Player, Program, Result, Span, Statement, Type, Value, Var,
};

use super::{Attempt, Space};
use crate::{Axis, Region};

/// Regions with more cells than this are worth a thorough compile.
const LARGE: u64 = 1 << 16;

/// A made-up game whose one move leads to each start in a region, and gains the index of its cell.
pub(crate) struct Starts {
    game: Game,
    mover: Player,
    effort: Effort,
    axes: Vec<Axis>,
    /// The first and the last corner, as far as their defaults can be computed.
    pub corners: Vec<Vec<Value>>,
}

impl Starts {
    pub fn new(game: &Game, region: &Region, indexed: bool) -> Result<Self> {
        let mut program = Program::clone(&game.program);
        let (mut parameters, mut index) = (Vec::new(), Expr::int(0));
        let mut values = vec![None; program.position.len()];
        let mut corners = [values.clone(), values.clone()];
        for axis in &region.axes {
            let variable = &game.program.position[axis.variable];
            let (local, lo) =
                (program.fresh_local(&variable.name), if variable.ty == Type::Nat { axis.lo.max(0) } else { axis.lo });
            let value = Expr::var(Var::Local(local), &Type::Int);
            parameters.push(Parameter { local, domain: Expr::range(Expr::int(lo), Expr::int(axis.hi)) });
            let offset = Expr::arith(Arith::Sub, value.clone(), Expr::int(axis.lo));
            index = Expr::arith(Arith::Add, Expr::arith(Arith::Mul, index, Expr::int(axis.count())), offset);
            values[axis.variable] = Some(value);
            [corners[0][axis.variable], corners[1][axis.variable]] = [lo, axis.hi.max(lo)].map(|n| Some(Expr::int(n)));
        }
        let mut body = Vec::new();
        for (at, (variable, value)) in game.program.position.iter().zip(values).enumerate() {
            let given = region
                .query
                .get(Var::Position(at))
                .map(|value| Expr::new(Kind::Const(value.clone()), variable.ty.erased()));
            let value = value.or(given).or_else(|| variable.default.clone()).ok_or_else(|| variable.missing())?;
            body.push(Statement::Assign(at, game.folded(&value)));
        }
        let corner = |axes: Vec<Option<Expr>>| {
            axes.iter().zip(&body).try_fold(Vec::new(), |mut values, (axis, statement)| {
                values.push(game.eval(axis.as_ref().unwrap_or(statement.expr()), &values).ok()?);
                Some(values)
            })
        };
        let corners = corners.into_iter().filter_map(corner).collect();
        body.extend(indexed.then_some(Statement::Gain(index)));
        program.moves = vec![Move {
            name: "start".into(),
            owner: None,
            parameters,
            guard: Expr::bool(true),
            body,
            span: Span::default(),
        }];
        program.requires.extend(game.program.assumes.iter().map(|condition| game.folded(condition)));
        program.ends.clear();
        let (mover, effort) =
            (region.query.mover(), if region.count() > LARGE { Effort::Thorough } else { Effort::Quick });
        Ok(Self {
            game: Game { program: Arc::new(program), ..game.clone() },
            mover,
            effort,
            axes: region.axes.clone(),
            corners,
        })
    }

    /// Whether there is at most one start.
    pub fn is_single(&self) -> bool {
        self.axes.iter().all(|axis| axis.count() <= 1)
    }

    /// The starts of just the variables that are `own`, unless their defaults read the others. The index of a cell is the
    /// sum of the indices of its two halves, and conditions that read the others are left out.
    pub fn half(&self, own: impl Fn(usize) -> bool) -> Option<Self> {
        let (whole, mut program) = (&self.game.program, Program::clone(&self.game.program));
        let reads_own = |expr: &Expr| whole.variables_read(expr).all(&own);
        program.requires =
            whole.requires.iter().flat_map(Expr::conjuncts).filter(|condition| reads_own(condition)).cloned().collect();
        let rule = program.moves.first_mut()?;
        rule.body.retain(|statement| !matches!(statement, Statement::Assign(variable, _) if !own(*variable)));
        for (parameter, axis) in rule.parameters.iter_mut().zip(&self.axes).filter(|(_, axis)| !own(axis.variable)) {
            parameter.domain = Expr::range(Expr::int(axis.lo), Expr::int(axis.lo));
        }
        rule.exprs().all(reads_own).then_some(())?;
        let game = Game { program: Arc::new(program), ..self.game.clone() };
        Some(Self { game, axes: self.axes.clone(), corners: Vec::new(), ..*self })
    }

    /// Hands `visit` the starts in order, as keys of `layout`.
    pub fn for_each(&self, layout: &Layout, mut visit: impl FnMut(Entries) -> Attempt<()>) -> Attempt<()> {
        let mut space = Space::new(&self.game, layout.clone(), self.effort)?;
        space.expand(&layout.blank(self.mover.opponent()), |entries| visit(entries).map(|()| true)).map(drop)
    }
}
