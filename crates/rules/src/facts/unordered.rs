//! Lists whose order cannot matter.
//!
//! Each expression is given a [`Sort`] that says what becomes of its value when the list is permuted. If nothing that
//! decides play changes, then permuting is a symmetry of the game, and only sorted lists need be searched.

use std::sync::Arc;

use super::window::contiguous;
use super::{Linear, Successor};
use crate::{Arith, Builtin, Clause, Compare, Expr, Game, Kind, Local, Move, Program, Statement, Type, Var, Verdict};

/// What becomes of a value when the list is permuted.
#[derive(Clone, Copy, PartialEq)]
enum Sort {
    /// It stays as it is.
    Plain,
    /// It is an index that follows its element.
    Index,
    /// It is a list that keeps its members, in some order.
    Bag,
    /// It is a list that is permuted in the same way.
    Aligned,
    /// It is a list of indices that follow their elements, in some order.
    IndexBag,
    /// It is the list of all the indices.
    Indices,
}

impl Sort {
    /// Whether it keeps its members.
    fn is_bag(self) -> bool {
        matches!(self, Sort::Plain | Sort::Bag | Sort::Aligned)
    }
}

impl Program {
    /// A position variable that is a list, that moves may leave unsorted, and whose order cannot matter.
    pub fn unordered_variable(&self) -> Option<usize> {
        let is_list = |index: &usize| matches!(self.position[*index].ty, Type::List(_));
        (0..self.position.len()).filter(|index| is_list(index) && !self.splits()).find(|&index| {
            let sorts = |rule: &Move| matches!(rule.body.last(), Some(Statement::Assign(_, last)) if *last == self.sorted(index));
            let unsorts = |rule: &Move| rule.writes().contains(&index) && !sorts(rule);
            self.moves.iter().any(unsorts) && Sorter { program: self, index, locals: Vec::new() }.is_symmetric().is_some()
        })
    }

    fn sorted(&self, index: usize) -> Expr {
        let list = Expr::var(Var::Position(index), &self.position[index].ty);
        Expr::builtin(Builtin::Sorted, [list.clone()], list.ty)
    }
}

impl Game {
    /// The same game for the positions in which the [unordered variable](Program::unordered_variable) is sorted.
    ///
    /// Moves keep it so, and a move that begins by choosing an element tries only the first of equal ones.
    pub fn kept_sorted(&self, index: usize) -> Game {
        let mut program = self.program.for_play();
        let (list, local) = (Expr::var(Var::Position(index), &program.position[index].ty), program.fresh_local("i"));
        let (at, ty) = (Expr::var(Var::Local(local), &Type::Int), list.ty.element().cloned().unwrap_or(Type::Never));
        let element = |at| Expr::builtin(Builtin::Index, [list.clone(), at], ty.clone());
        let before = Expr::arith(Arith::Sub, at.clone(), Expr::int(1));
        let is_first = Expr::any([
            Expr::compare(Compare::Eq, at.clone(), Expr::int(0)),
            Expr::compare(Compare::Ne, element(at.clone()), element(before)),
        ]);
        for rule in &mut program.moves {
            if rule.writes().contains(&index) {
                rule.body.push(Statement::Assign(index, self.program.sorted(index)));
            }
            let mut sorter = Sorter { program: &self.program, index, locals: Vec::new() };
            if let Some(first) = rule.parameters.first_mut()
                && self.program.inlined(&first.domain).and_then(|domain| sorter.member(&domain)) == Some(Sort::Index)
            {
                let clauses = vec![Clause::For(local, first.domain.clone()), Clause::If(is_first.clone())];
                first.domain = Expr::new(Kind::Comprehension(Box::new(at.clone()), clauses), Type::Int.list());
            }
        }
        Game { program: Arc::new(program), ..self.clone() }
    }
}

/// Finds sorts. Each method gives `None` if order may matter.
struct Sorter<'a> {
    program: &'a Program,
    index: usize,
    locals: Vec<(Local, Sort)>,
}

impl Sorter<'_> {
    fn is_symmetric(&mut self) -> Option<()> {
        let program = self.program;
        let points =
            program.ends.iter().filter_map(|end| if let Verdict::Scores(_, e) = &end.verdict { Some(e) } else { None });
        for expr in program.ends.iter().map(|end| &end.condition).chain(points).chain(&program.requires) {
            self.plain(&program.inlined(expr)?)?;
        }
        for rule in &program.moves {
            self.locals.clear();
            for parameter in &rule.parameters {
                let sort = self.member(&program.inlined(&parameter.domain)?)?;
                self.locals.push((parameter.local, sort));
            }
            let effect = program.effect(rule)?;
            let Successor::Position(values) = &effect.to else { return None };
            [&program.inlined(&rule.guard)?, &effect.gain, &effect.again]
                .into_iter()
                .try_for_each(|e| self.plain(e))?;
            for (index, value) in values.iter().enumerate() {
                self.sort(value).filter(|&sort| sort == Sort::Plain || index == self.index && sort.is_bag())?;
            }
        }
        Some(())
    }

    fn plain(&mut self, expr: &Expr) -> Option<()> {
        (self.sort(expr)? == Sort::Plain).then_some(())
    }

    /// The sort of a member of `items`, where all members are gone through and their order is dealt with elsewhere.
    fn member(&mut self, items: &Expr) -> Option<Sort> {
        Some(match &items.kind {
            Kind::Builtin(Builtin::Subsets, args) => match self.sort(&args[0])? {
                Sort::Indices | Sort::IndexBag => Sort::IndexBag,
                Sort::Bag | Sort::Aligned => Sort::Bag,
                sort => sort,
            },
            Kind::Builtin(Builtin::Product, args) => {
                self.sort(&args[0]).filter(|s| matches!(s, Sort::Plain | Sort::Aligned))?
            }
            _ if self.sort(items)?.is_bag() => Sort::Plain,
            _ => Sort::Index,
        })
    }

    fn sort(&mut self, expr: &Expr) -> Option<Sort> {
        use Sort::*;
        match &expr.kind {
            Kind::Var(Var::Position(index)) if *index == self.index => return Some(Aligned),
            Kind::Var(Var::Local(local)) => {
                return self.locals.iter().rfind(|bound| bound.0 == *local).map(|bound| bound.1);
            }
            Kind::Call(..) if self.program.reads(expr).contains(&Var::Position(self.index)) => return None,
            Kind::Range(lo, hi) if **lo == Expr::int(0) && self.is_last_index(hi) => return Some(Indices),
            Kind::Comprehension(element, clauses) => return self.comprehension(element, clauses),
            Kind::Builtin(Builtin::Concat, _) => return self.concatenation(expr),
            _ => {}
        }
        let operands = expr.operands();
        let sorts = operands.iter().map(|operand| self.sort(operand)).collect::<Option<Vec<_>>>()?;
        let is_empty = |operand: &Expr| operand.constant().is_some_and(|value| value.length() == 0);
        Some(match (&expr.kind, &sorts[..]) {
            (_, sorts) if sorts.iter().all(|&sort| sort == Plain) => Plain,
            (Kind::Checked(..), &[sort]) => sort,
            (Kind::If(..), &[Plain, yes, no]) if yes == no => yes,
            (Kind::If(..), &[Plain, yes, no]) if yes.is_bag() && no.is_bag() => Bag,
            (Kind::Builtin(Builtin::Update, _), [Aligned, Index, Plain]) => Aligned,
            (Kind::Builtin(Builtin::Len, _), _)
            | (Kind::Fold(..) | Kind::Builtin(Builtin::Sorted | Builtin::Set, _), [Bag | Aligned])
            | (Kind::Builtin(Builtin::Contains, _), [Bag | Aligned, Plain] | [IndexBag | Indices, Index])
            | (Kind::Builtin(Builtin::Index, _), [Aligned, Index])
            | (Kind::Compare(Compare::Eq | Compare::Ne, ..), [Index, Index] | [Aligned, Aligned]) => Plain,
            (Kind::Compare(Compare::Eq | Compare::Ne, ..), [Bag | Aligned | IndexBag, Plain])
                if is_empty(operands[1]) =>
            {
                Plain
            }
            _ => return None,
        })
    }

    fn is_last_index(&mut self, expr: &Expr) -> bool {
        let Linear { terms, constant } = Linear::of(expr);
        let [(Expr { kind: Kind::Builtin(Builtin::Len, args), .. }, factor)] = &terms[..] else { return false };
        factor.is_one() && constant == (-1).into() && self.sort(&args[0]) == Some(Sort::Aligned)
    }

    fn comprehension(&mut self, element: &Expr, clauses: &[Clause]) -> Option<Sort> {
        let (outer, mut sources) = (self.locals.len(), Vec::new());
        for clause in clauses {
            match clause {
                Clause::If(condition) => self.plain(condition)?,
                Clause::For(local, items) => {
                    let member = self.member(items)?;
                    sources.push(self.sort(items).unwrap_or(Sort::Bag));
                    self.locals.push((*local, member));
                }
            }
        }
        let element = self.sort(element)?;
        self.locals.truncate(outer);
        match (element, &sources[..]) {
            (Sort::Plain, [Sort::Aligned | Sort::Indices]) if clauses.len() == 1 => Some(Sort::Aligned),
            (Sort::Plain, _) => {
                Some(if sources.iter().all(|&sort| sort == Sort::Plain) { Sort::Plain } else { Sort::Bag })
            }
            (Sort::Index, _) => Some(Sort::IndexBag),
            _ => None,
        }
    }

    /// Among the pieces, `xs[:i]` and `xs[i + 1:]` together are `xs` without the element that `i` follows.
    fn concatenation(&mut self, expr: &Expr) -> Option<Sort> {
        fn pieces(expr: &Expr) -> Vec<&Expr> {
            match &expr.kind {
                Kind::Builtin(Builtin::Concat, args) => args.iter().flat_map(pieces).collect(),
                _ => vec![expr],
            }
        }
        let (mut halves, mut sort) = (Vec::new(), Sort::Plain);
        for piece in pieces(expr) {
            match self.sort(piece) {
                Some(Sort::Plain) => {}
                Some(own) => sort = own.is_bag().then_some(Sort::Bag)?,
                None => halves.push(contiguous(piece)?),
            }
        }
        let [[list, start, at], [same, after, stop]] = halves[..] else { return halves.is_empty().then_some(sort) };
        let whole = [Expr::int(-i64::MAX), Expr::int(0)].contains(start) && *stop == Expr::int(i64::MAX);
        let adjacent = (Linear::of(after) - Linear::of(at)).as_constant().is_some_and(|gap| gap.is_one());
        (whole && adjacent && list == same && self.sort(list)? == Sort::Aligned && self.sort(at)? == Sort::Index)
            .then_some(Sort::Bag)
    }
}
