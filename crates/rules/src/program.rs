//! A game's rules, checked and typed.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crate::{Error, Expr, Local, Outcome, Player, Result, Source, Span, Type, Var, check, limits, syntax};

/// The typed form of a rules file. Every engine starts from here.
#[derive(Clone, Debug)]
pub struct Program {
    /// The text that it came from.
    pub source: Arc<Source>,
    /// `game "Title"`
    pub title: Option<String>,
    /// `players a, b`
    pub players: Option<[String; 2]>,
    /// Inputs that stay fixed during play.
    pub givens: Vec<Variable>,
    /// The state.
    pub position: Vec<Variable>,
    /// Which positions exist, beyond what `nat` says.
    pub requires: Vec<Expr>,
    /// Which positions may be starts.
    pub assumes: Vec<Expr>,
    /// The `def` functions.
    pub functions: Vec<Function>,
    /// The end rules, in the order that they are tried.
    pub ends: Vec<End>,
    /// What having no legal move means in a game without scores.
    pub stuck: Outcome,
    /// What becomes of play that goes on and on.
    pub endless: Endless,
    /// The moves, in the order that they are tried.
    pub moves: Vec<Move>,
    /// `start split`: a list with one tuple of all the position variables for each part.
    pub start: Option<Expr>,
    /// Conjectures to prove or refute.
    pub claims: Vec<Claim>,
    /// The name of each [`Local`].
    pub locals: Vec<String>,
}

/// A given or a position variable.
#[derive(Clone, Debug)]
pub struct Variable {
    /// Its name.
    pub name: String,
    /// Its type, which may mention `nat`.
    pub ty: Type,
    /// Its value when a query gives none.
    pub default: Option<Expr>,
    /// Where it is declared.
    pub span: Span,
}

/// A `def` function. Callers wrap `nat` arguments in [`Kind::Checked`](crate::Kind::Checked).
#[derive(Clone, Debug)]
pub struct Function {
    /// Its name.
    pub name: String,
    /// Its parameters, with their declared types.
    pub parameters: Vec<(Local, Type)>,
    /// Its value. Position variables mean their values at the time of the call.
    pub body: Expr,
    /// Whether it can call itself, directly or not.
    pub recursive: bool,
}

/// A rule that ends the game.
#[derive(Clone, Debug)]
pub struct End {
    /// When it applies.
    pub condition: Expr,
    /// What it decides.
    pub verdict: Verdict,
}

/// What an end rule decides.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// `win if`, `lose if`, `draw if`
    Mover(Outcome),
    /// `a wins if`
    Wins(Player),
    /// `a scores E if`
    Scores(Player, Expr),
}

impl Verdict {
    /// The result for `mover`, unless it is a score.
    pub fn outcome(&self, mover: Player) -> Option<Outcome> {
        match self {
            Verdict::Mover(outcome) => Some(*outcome),
            Verdict::Wins(winner) => Some(if *winner == mover { Outcome::Win } else { Outcome::Lose }),
            Verdict::Scores(..) => None,
        }
    }
}

/// What becomes of play that goes on and on.
#[derive(Clone, Debug)]
pub enum Endless {
    /// Nobody wins it.
    Draw,
    /// `a wins forever`
    Forever(Player),
    /// `a wins after N moves`, where N reads only givens.
    After(Player, Expr),
}

/// A `move` declaration.
#[derive(Clone, Debug)]
pub struct Move {
    /// Its name.
    pub name: String,
    /// The only player who may make it.
    pub owner: Option<Player>,
    /// Its parameters. A domain may read earlier ones.
    pub parameters: Vec<Parameter>,
    /// When it is allowed; the constant `true` if the rules give no guard.
    pub guard: Expr,
    /// What it does.
    pub body: Vec<Statement>,
    /// Where its name stands.
    pub span: Span,
}

impl Move {
    /// Whether `player` may make this move.
    pub fn is_open_to(&self, player: Player) -> bool {
        self.owner.is_none_or(|owner| owner == player)
    }
}

/// `x in E` in the head of a move.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// The name that it binds.
    pub local: Local,
    /// A list or a set of its values.
    pub domain: Expr,
}

/// One step of a move's body.
///
/// The checker reduces every kind of assignment to these: `xs[i] -= k` assigns an [`Update`](crate::Builtin::Update)
/// to `xs`, and `x, y = y, x` goes through locals.
#[derive(Clone, Debug)]
pub enum Statement {
    /// Binds a local.
    Let(Local, Expr),
    /// Replaces the position variable with this index.
    Assign(usize, Expr),
    /// Adds to the mover's score.
    Gain(Expr),
    /// The mover moves again if this holds.
    Again(Expr),
    /// Replaces the position by a sum: a list with one tuple of all the variables for each part. It comes last.
    Split(Expr),
}

impl Statement {
    /// The expression that the statement evaluates.
    pub fn expr(&self) -> &Expr {
        let (Self::Let(_, expr) | Self::Assign(_, expr) | Self::Gain(expr) | Self::Again(expr) | Self::Split(expr)) =
            self;
        expr
    }

    /// The expression, for rewriting.
    pub fn expr_mut(&mut self) -> &mut Expr {
        let (Self::Let(_, expr) | Self::Assign(_, expr) | Self::Gain(expr) | Self::Again(expr) | Self::Split(expr)) =
            self;
        expr
    }
}

/// A `claim` declaration.
#[derive(Clone, Debug)]
pub enum Claim {
    /// `claim losing iff C`
    Losing(Expr),
    /// `claim grundy == E`
    Grundy(Expr),
    /// `claim score == E`
    Score(Expr),
}

impl Program {
    /// Reads rules from `text`. Errors call it `name`.
    pub fn parse(name: &str, text: &str) -> Result<Arc<Program>> {
        let source = Source::new(name, text)?;
        let program = syntax::parse_file(&source.text).and_then(|file| check::program(&source, &file));
        program.map(Arc::new).map_err(|error| error.within(&source))
    }

    /// Reads a rules file: UTF-8, or UTF-16 with a byte-order mark.
    pub fn load(path: impl AsRef<Path>) -> Result<Arc<Program>> {
        let name = path.as_ref().display().to_string();
        let mut bytes = Vec::new();
        // Twice the limit, as UTF-16 doubles the size; enough is read for `parse` to refuse a larger file.
        File::open(path)
            .and_then(|file| file.take(2 * limits::FILE_BYTES as u64 + 16).read_to_end(&mut bytes))
            .map_err(|error| Error::invalid(format!("cannot read {name}: {error}")))?;
        Self::parse(&name, &encoding_rs::UTF_8.decode(&bytes).0)
    }

    /// Reads an expression over this program's variables and functions, such as a law's formula.
    ///
    /// Any names that it binds are added to [`Program::locals`].
    pub fn parse_expression(&mut self, text: &str, wanted: &Type) -> Result<Expr> {
        let source = Source::new("expression", text)?;
        let expr = syntax::parse_expression(&source.text).and_then(|tree| check::expression(self, &tree, wanted));
        expr.map(|expr| expr.rewritten(&mut |inner| Expr::new(inner.kind, inner.ty)))
            .map_err(|error| error.within(&source))
    }

    /// The givens, then the position variables.
    pub fn variables(&self) -> impl Iterator<Item = (Var, &Variable)> {
        let givens = self.givens.iter().enumerate().map(|(index, given)| (Var::Given(index), given));
        givens.chain(self.position.iter().enumerate().map(|(index, variable)| (Var::Position(index), variable)))
    }

    /// The given or position variable called `name`.
    pub fn variable(&self, name: &str) -> Result<(Var, &Variable)> {
        self.variables().find(|(_, variable)| variable.name == name).ok_or_else(|| {
            let names = || self.variables().map(|(_, variable)| variable.name.as_str());
            Error::unknown("variable", name, names()).help(format!("the rules have {}", itertools::join(names(), ", ")))
        })
    }

    /// The name of any variable.
    pub fn name(&self, var: Var) -> &str {
        match var {
            Var::Given(index) => &self.givens[index].name,
            Var::Position(index) => &self.position[index].name,
            Var::Local(Local(index)) => &self.locals[index],
        }
    }

    /// A new local, for rewriting the program.
    pub fn fresh_local(&mut self, name: &str) -> Local {
        self.locals.push(name.to_owned());
        Local(self.locals.len() - 1)
    }

    /// Who can be the mover of a position.
    pub fn movers(&self) -> &'static [Player] {
        if self.players.is_some() { &Player::BOTH } else { &[Player::First] }
    }

    /// Who moves after `mover`, as positions record it.
    pub fn next_mover(&self, mover: Player, again: bool) -> Player {
        if again || self.players.is_none() { mover } else { mover.opponent() }
    }
}

impl Claim {
    /// What is claimed to be the losing condition, the Grundy value or the score.
    pub fn expr(&self) -> &Expr {
        let (Claim::Losing(expr) | Claim::Grundy(expr) | Claim::Score(expr)) = self;
        expr
    }
}
