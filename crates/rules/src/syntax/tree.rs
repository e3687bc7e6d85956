//! Rules as they are written, before names and types are known.

use crate::{Arith, Compare, Outcome, Span, Type, Value};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Declaration<'a> {
    pub form: Form<'a>,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum Form<'a> {
    Title(String),
    Players([Name<'a>; 2]),
    Givens(Vec<Variable<'a>>),
    Position(Vec<Variable<'a>>),
    Require(Node<'a>),
    Assume(Node<'a>),
    Def(Def<'a>),
    MoverIf(Outcome, Node<'a>),
    WinsIf(Name<'a>, Node<'a>),
    ScoresIf(Name<'a>, Node<'a>, Node<'a>),
    Stuck(Outcome),
    Forever(Name<'a>),
    After(Name<'a>, Node<'a>),
    Move(Move<'a>),
    Start(Parts<'a>),
    ClaimLosing(Node<'a>),
    ClaimGrundy(Node<'a>),
    ClaimScore(Node<'a>),
}

#[derive(Debug)]
pub(crate) struct Variable<'a> {
    pub name: Name<'a>,
    pub ty: Option<Type>,
    pub default: Option<Node<'a>>,
}

#[derive(Debug)]
pub(crate) struct Def<'a> {
    pub name: Name<'a>,
    pub parameters: Vec<(Name<'a>, Type)>,
    pub body: Node<'a>,
}

#[derive(Debug)]
pub(crate) struct Move<'a> {
    pub owner: Option<Name<'a>>,
    pub name: Name<'a>,
    pub parameters: Vec<(Name<'a>, Node<'a>)>,
    pub guard: Option<Node<'a>>,
    pub body: Vec<(Statement<'a>, Span)>,
}

#[derive(Debug)]
pub(crate) enum Statement<'a> {
    Assign(Node<'a>, Option<Arith>, Node<'a>),
    Let(Node<'a>, Node<'a>),
    Gain(Node<'a>),
    Again(Option<Node<'a>>),
    Split(Parts<'a>),
    Pass,
}

/// What follows `split`.
#[derive(Debug)]
pub(crate) struct Parts<'a> {
    pub parts: Vec<(Vec<Node<'a>>, Span)>,
    pub clauses: Vec<Clause<'a>>,
}

#[derive(Debug)]
pub(crate) enum Clause<'a> {
    For(Node<'a>, Node<'a>),
    If(Node<'a>),
}

/// An expression.
#[derive(Debug)]
pub(crate) struct Node<'a> {
    pub shape: Box<Shape<'a>>,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum Shape<'a> {
    Literal(Value),
    Name(&'a str),
    Minus(Node<'a>),
    Invert(Node<'a>),
    Not(Node<'a>),
    Binary(Arith, Node<'a>, Node<'a>),
    Chain(Node<'a>, Vec<(Relation, Node<'a>)>),
    And(Vec<Node<'a>>),
    Or(Vec<Node<'a>>),
    If {
        condition: Node<'a>,
        yes: Node<'a>,
        no: Node<'a>,
    },
    Range(Node<'a>, Node<'a>),
    List(Vec<Node<'a>>),
    Tuple(Vec<Node<'a>>),
    Comprehension(Node<'a>, Vec<Clause<'a>>),
    /// `{...}` around a list or a comprehension.
    Set(Node<'a>),
    Index(Node<'a>, Node<'a>),
    Slice(Node<'a>, [Option<Node<'a>>; 3]),
    Call(Name<'a>, Vec<Node<'a>>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Relation {
    Compare(Compare),
    In,
    NotIn,
}
