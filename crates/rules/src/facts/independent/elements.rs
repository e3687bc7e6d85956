//! Lists in which a move picks an index, and reads and changes only the elements there.

use crate::facts::Successor;
use crate::{
    Arith, Builtin, Clause, Expr, Fold, Game, Kind, Local, Move, Parameter, Program, Statement, Type, Value, Var,
    Variable, limits,
};

/// How the position's lists, side by side, make one part for each index.
#[derive(Clone, Debug, Default)]
pub struct Elements {
    /// For each move, which of its parameters is the index.
    pub selectors: Vec<usize>,
    /// The bounds of every range that stands for all the indices. Play cannot change them.
    ranges: Vec<[Expr; 2]>,
    contexts: Vec<Context>,
}

/// Something fixed that a part's moves read, which becomes one of its givens.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Context {
    /// Its element of the given list with this index.
    Beside(usize),
    Index,
    Length,
}

impl Elements {
    /// The layout and the rules of one part.
    pub fn of(whole: &Program) -> Option<(Elements, Program)> {
        let mut part = whole.stripped(&[]);
        for list in &whole.position {
            let Type::List(element) = &list.ty else { return None };
            part.position.push(Variable { ty: (**element).clone(), default: None, ..list.clone() });
        }
        let mut reader = Reader { whole, part, elements: Elements::default() };
        for rule in &whole.moves {
            let read = |selector| {
                let mut trial = reader.clone();
                trial.add_move(rule, selector).map(|()| trial)
            };
            reader = (0..rule.parameters.len()).find_map(read)?;
        }
        for condition in whole.requires.iter().flat_map(Expr::conjuncts) {
            reader.add_requirement(&whole.inlined(condition)?)?;
        }
        Some((reader.elements, reader.part))
    }

    /// How many parts there are, if the lists and the ranges of indices agree on that.
    pub fn count(&self, game: &Game, lists: &[Value]) -> Option<usize> {
        let count = lists.first()?.length();
        let spans = |[lo, hi]: &[Expr; 2]| {
            let bound = |bound| game.eval(bound, lists).ok()?.to_i64();
            (bound(lo), bound(hi)) == (Some(0), Some(count as i64 - 1))
        };
        let reaches =
            |context: &Context| !matches!(context, Context::Beside(given) if game.givens[*given].length() < count);
        let agree = lists.iter().all(|list| list.length() == count);
        (agree && self.ranges.iter().all(spans) && self.contexts.iter().all(reaches)).then_some(count)
    }

    /// Whether the parts read nothing beside themselves, and every range spans a list of any length.
    pub fn is_uniform(&self) -> bool {
        let length = Expr::builtin(Builtin::Len, [Expr::var(Var::Position(0), &Type::Never)], Type::Int);
        let all = [Expr::int(0), Expr::arith(Arith::Sub, length, Expr::int(1))];
        self.contexts.is_empty() && self.ranges.iter().all(|range| *range == all)
    }

    /// Replaces `givens` by those of the part at `index`.
    pub fn givens(&self, game: &Game, lists: &[Value], index: usize, givens: &mut Vec<Value>) {
        givens.clear();
        givens.extend(self.contexts.iter().map(|context| match context {
            Context::Beside(given) => game.givens[*given].items()[index].clone(),
            Context::Index => index.into(),
            Context::Length => lists[0].length().into(),
        }));
    }
}

#[derive(Clone)]
struct Reader<'p> {
    whole: &'p Program,
    part: Program,
    elements: Elements,
}

impl Reader<'_> {
    /// Whether play cannot change `expr`.
    fn is_fixed(&self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Builtin(Builtin::Len, list) if matches!(list[0].kind, Kind::Var(Var::Position(_))) => true,
            Kind::Var(Var::Position(_)) => false,
            Kind::Call(..) => !self.whole.reads_position(expr),
            _ => expr.operands().into_iter().all(|operand| self.is_fixed(operand)),
        }
    }

    fn add_range(&mut self, domain: &Expr) -> Option<()> {
        let Kind::Range(lo, hi) = &domain.kind else { return None };
        (self.is_fixed(domain) && domain.free_locals().is_empty()).then_some(())?;
        self.elements.ranges.push([(**lo).clone(), (**hi).clone()]);
        Some(())
    }

    /// Adds the move of one part, if `selector` is the parameter that picks the part.
    fn add_move(&mut self, rule: &Move, selector: usize) -> Option<()> {
        let (whole, index) = (self.whole, rule.parameters[selector].local);
        self.add_range(&whole.inlined(&rule.parameters[selector].domain)?)?;
        let mut parameters = Vec::new();
        for Parameter { local, domain } in rule.parameters.iter().filter(|parameter| parameter.local != index) {
            parameters.push(Parameter { local: *local, domain: self.localised(&whole.inlined(domain)?, index)? });
        }
        let guard = self.localised(&whole.inlined(&rule.guard)?, index)?;
        let Successor::Position(lists) = whole.effect(rule)?.to else { return None };
        // Every new value reads the old ones, so all are computed before any is stored.
        let (mut body, mut stores) = (Vec::new(), Vec::new());
        for variable in rule.writes() {
            let (value, local) = (self.element(&lists[variable], index)?, self.part.fresh_local("next"));
            let own = matches!(base(&lists[variable]).kind, Kind::Var(Var::Position(list)) if list == variable);
            stores.push(Statement::Assign(variable, Expr::var(Var::Local(local), &value.ty)));
            body.push(own.then_some(Statement::Let(local, value))?);
        }
        body.append(&mut stores);
        self.part.moves.push(Move { parameters, guard, body, ..rule.clone() });
        self.elements.selectors.push(selector);
        Some(())
    }

    /// Accepts a `require` that play cannot break, or that holds of each part by itself.
    fn add_requirement(&mut self, condition: &Expr) -> Option<()> {
        if self.is_fixed(condition) {
            return Some(());
        }
        let Kind::Fold(Fold::All, items) = &condition.kind else { return None };
        let Kind::Comprehension(test, clauses) = &items.kind else { return None };
        let [Clause::For(local, domain)] = &clauses[..] else { return None };
        let test = if let Kind::Var(Var::Position(_)) = domain.kind {
            let at = [domain.clone(), Expr::var(Var::Local(*local), &Type::Int)];
            let element = Expr::builtin(Builtin::Index, at, domain.ty.element()?.clone());
            (**test).clone().substituted(Var::Local(*local), &element)
        } else {
            self.add_range(domain).map(|()| (**test).clone())?
        };
        let test = self.localised(&test, *local)?;
        self.part.requires.push(test);
        Some(())
    }

    /// The element at `index` of a list that differs from one of the position's at most there.
    fn element(&mut self, list: &Expr, index: Local) -> Option<Expr> {
        match &list.kind {
            Kind::Var(var @ Var::Position(_)) => Some(Expr::var(*var, list.ty.element()?).at(list.span)),
            Kind::Builtin(Builtin::Update, args) if args[1].kind == Kind::Var(Var::Local(index)) => {
                self.element(&args[0], index).and_then(|_| self.localised(&args[2], index))
            }
            _ => None,
        }
    }

    /// `expr` in terms of the part at `index`, unless it reads another.
    fn localised(&mut self, expr: &Expr, index: Local) -> Option<Expr> {
        if let Kind::Builtin(Builtin::Index, args) = &expr.kind
            && args[1].kind == Kind::Var(Var::Local(index))
        {
            match (&args[0].kind, &args[0].ty) {
                (Kind::Var(Var::Given(given)), Type::List(_)) => return self.context(Context::Beside(*given), expr),
                _ if matches!(base(&args[0]).kind, Kind::Var(Var::Position(_))) => {
                    return self.element(&args[0], index);
                }
                _ => {}
            }
        }
        match &expr.kind {
            Kind::Builtin(Builtin::Len, list) if matches!(list[0].kind, Kind::Var(Var::Position(_))) => {
                self.context(Context::Length, expr)
            }
            Kind::Var(Var::Local(local)) if *local == index => self.context(Context::Index, expr),
            Kind::Var(Var::Position(_)) => None,
            Kind::Call(function, _) if self.whole.reads_position(&self.whole.functions[*function].body) => None,
            _ => {
                let mut copy = expr.clone();
                for operand in copy.operands_mut() {
                    *operand = limits::with_stack(|| self.localised(operand, index))?;
                }
                Some(copy)
            }
        }
    }

    /// The given of the part that stands for `expr`. It is named as `expr` is written.
    fn context(&mut self, context: Context, expr: &Expr) -> Option<Expr> {
        let contexts = &mut self.elements.contexts;
        if !contexts.contains(&context) {
            contexts.push(context);
            let ty = match context {
                Context::Beside(given) => self.whole.givens[given].ty.element()?.clone(),
                Context::Index | Context::Length => Type::Nat,
            };
            self.part.givens.push(Variable { name: self.whole.show(expr), ty, default: None, span: expr.span });
        }
        let given = self.whole.givens.len() + contexts.iter().position(|known| *known == context)?;
        Some(Expr::var(Var::Given(given), &expr.ty).at(expr.span))
    }
}

/// The list that a chain of updates starts from.
fn base(list: &Expr) -> &Expr {
    if let Kind::Builtin(Builtin::Update, args) = &list.kind { base(&args[0]) } else { list }
}
