//! Rules and a query, as text.

use std::fmt;

use foregone_rules::{Budget, Game, Position, Program, Query, Result};

use crate::{Answer, Naive, Refusal};

/// Rules and a query. It prints as both, for the message of a failed test.
#[derive(Clone, Debug)]
pub struct Case {
    /// The text of a rules file.
    pub rules: String,
    /// `NAME=VALUE` pairs with spaces between them, and none inside.
    pub values: String,
}

impl Case {
    /// The case with these rules and values.
    pub fn new(rules: impl Into<String>, values: impl Into<String>) -> Self {
        Self { rules: rules.into(), values: values.into() }
    }

    /// The query, which holds the parsed rules.
    pub fn query(&self) -> Result<Query> {
        let mut query = Query::new(&Program::parse("case.game", &self.rules)?);
        for pair in self.values.split_whitespace() {
            let (name, value) = pair.split_once('=').expect("a value is written NAME=VALUE");
            query.set_text(name, value, &Budget::default())?;
        }
        Ok(query)
    }

    /// The game, and the position that is asked about.
    pub fn load(&self) -> Result<(Game, Position)> {
        let query = self.query()?;
        let game = query.game(&Budget::default())?;
        game.start(&query).map(|start| (game, start))
    }

    /// The naive solver's answer, if play reaches at most `cap` positions.
    pub fn solve(&self, cap: usize) -> Result<Answer, Refusal> {
        let (game, start) = self.load()?;
        Ok(Naive::explore(&game, [start.clone()], cap)?.answer(&start))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}\n# query: {}", self.rules.trim_end(), self.values)
    }
}
