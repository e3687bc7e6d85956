//! Random games: a kind of position, some of its moves, and a random mix of everything else in the language.

mod boards;

use std::ops::Range;

use boards::Board;

use crate::dice::Dice;
use crate::{Answer, Case, Refusal};

/// A kind of random game. Each has what its name says, and sometimes what the others have too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Integers, with moves that are not linear.
    Integers,
    /// Integers, with linear moves and conditions.
    Linear,
    /// Heaps, rows and grids.
    Lists,
    /// Sets of numbers and of cells.
    Sets,
    /// A string.
    Strings,
    /// Tuples, alone and in a list.
    Tuples,
    /// Givens and defaults.
    Givens,
    /// A `require`.
    Require,
    /// Named players with moves of their own.
    Players,
    /// Positions that repeat, where endless play is a draw or `a wins forever`.
    Repeats,
    /// `a wins after N moves`.
    Limits,
    /// `gain` and `a scores`.
    Scores,
    /// Extra turns.
    Again,
    /// `split` and `start split`, in normal, misère and partisan play.
    Splits,
}

impl Family {
    /// Every family.
    pub const ALL: [Family; 14] = {
        use Family::*;
        [
            Integers, Linear, Lists, Sets, Strings, Tuples, Givens, Require, Players, Repeats, Limits, Scores, Again,
            Splits,
        ]
    };

    /// The most positions in a case of [`Family::solved`].
    pub const CAP: usize = 3_000;

    /// The game with this seed. Its rules never fail, its query is valid, and its positions are finite and mostly few.
    pub fn case(self, seed: u64) -> Case {
        let mut dice = Dice::new(seed ^ (self as u64) << 48);
        std::iter::repeat_with(|| self.attempt(&mut dice))
            .find(|case| {
                let query = case.query().unwrap_or_else(|error| panic!("{error}{case}"));
                query.game(&Default::default()).and_then(|game| game.start(&query)).is_ok()
            })
            .expect("attempts never run out")
    }

    /// The games with these seeds and the naive solver's answers, but for the few past [`Family::CAP`].
    pub fn solved(self, seeds: Range<u64>) -> impl Iterator<Item = (Case, Answer)> {
        seeds.map(move |seed| self.case(seed)).filter_map(|case| match case.solve(Self::CAP) {
            Ok(answer) => Some((case, answer)),
            Err(Refusal::TooMany) => None,
            Err(refusal) => panic!("{refusal}{case}"),
        })
    }

    fn boards(self) -> Vec<&'static Board> {
        use boards::*;
        let kinds: &[&[Board]] = match self {
            Family::Integers => &[NUMBERS],
            Family::Linear => &[LINEAR],
            Family::Lists => &[LISTS],
            Family::Sets => &[SETS],
            Family::Strings => &[STRINGS],
            Family::Tuples => &[TUPLES],
            Family::Givens => &[GIVENS],
            Family::Splits => &[SPLITS],
            _ => &[LINEAR, LINEAR, NUMBERS, LISTS, SETS, STRINGS, TUPLES, GIVENS],
        };
        kinds.iter().copied().flatten().collect()
    }

    /// A case whose query may fail its `require`.
    fn attempt(self, dice: &mut Dice) -> Case {
        let board = dice.pick(&self.boards());
        let splits = self == Family::Splits;
        let mut has = |family, one_in| self == family || dice.one_in(one_in);
        let (require, players) = (has(Family::Require, 12), has(Family::Players, 6));
        let loops =
            has(Family::Repeats, if self == Family::Limits { 2 } else { 12 }) && !splits && self != Family::Scores;
        let scores = has(Family::Scores, 12) && !splits && !loops && self != Family::Limits;
        let again = has(Family::Again, 12) && !splits;
        let forever = loops && self != Family::Limits && dice.one_in(3);
        let players = players || forever || self == Family::Limits;
        let mut writer = Writer { dice, board, players, scores, again, lines: Vec::new() };

        writer.line_if(players, &["players ann, bob"]);
        writer.line_if(true, &[board.declarations]);
        writer.line_if(require, &["require not ($C)"]);
        writer.line_if(forever, &["$P wins forever"]);
        writer.line_if(self == Family::Limits, &["$P wins after <0~6> moves", "$P wins after <5~40> moves"]);
        writer.ends(splits);
        let (plain, looping) = (writer.dice.roll(1..=3), if loops { writer.dice.roll(1..=2) } else { 0 });
        (0..plain + looping)
            .for_each(|index| writer.rule(index, if index < plain { board.moves } else { board.loops }));

        let rules = writer.lines.join("\n") + "\n";
        Case::new(rules, dice.write(board.queries) + if players && dice.one_in(3) { " mover=bob" } else { "" })
    }
}

struct Writer<'a> {
    dice: &'a mut Dice,
    board: &'static Board,
    players: bool,
    scores: bool,
    again: bool,
    lines: Vec<String>,
}

impl Writer<'_> {
    /// One of `templates`, where `$C` is a condition, `$F` a feature of the position and `$P` a player.
    fn write(&mut self, templates: &[&str]) -> String {
        const CONDITIONS: &[&str] = &[
            "$F == <0~4>",
            "($F) % <3~7> == <0~2>",
            "$F == <1~9>",
            "$F < <1~2>",
            "$F == $F + <1~3>",
            "($F) % 2 == 1 and $F < <2~6>",
        ];
        let mut text = self.dice.write(templates);
        for (hole, options) in [("$C", CONDITIONS), ("$F", self.board.features), ("$P", &["ann", "bob"])] {
            while text.contains(hole) {
                text = text.replacen(hole, &self.dice.write(options), 1);
            }
        }
        text
    }

    fn line_if(&mut self, wanted: bool, templates: &[&str]) {
        if wanted {
            let line = self.write(templates);
            self.lines.push(line);
        }
    }

    fn ends(&mut self, splits: bool) {
        let ends: &[&str] = match (self.scores, self.players) {
            (true, true) => &["$P scores $F - <0~5> if $C"],
            (true, false) => return,
            _ if splits => &["lose if $C"],
            (false, true) => &["$P wins if $C", "$P wins if $C", "lose if $C", "win if $C", "draw if $C"],
            (false, false) => &["lose if $C", "lose if $C", "win if $C", "draw if $C"],
        };
        for _ in 0..self.dice.pick(&[0, 0, 0, 1, 1, 2]) {
            self.line_if(true, ends);
        }
        let unusual = !self.scores && self.dice.one_in(4);
        self.line_if(unusual, if splits { &["stuck wins"] } else { &["stuck wins", "stuck wins", "stuck draws"] });
    }

    fn rule(&mut self, index: usize, templates: &[&str]) {
        let owner = if self.players { self.dice.pick(&["", ["ann ", "bob "][index % 2]]) } else { "" };
        let rule = self.write(templates);
        let (head, body) = rule.split_once(": ").expect("a move has a body");
        let guard = if head.contains(" if ") || !self.dice.one_in(6) { "" } else { " if not ($C)" };
        // The first move always has what the game is meant to have.
        let mut extra = |wanted: bool, options: &[&'static str]| {
            if wanted && (index == 0 || !self.dice.one_in(3)) { self.dice.pick(options) } else { "" }
        };
        let gain = extra(self.scores, &["gain $F; ", "gain <-6~6>; ", "gain ($F) % <3~7> - 3; "]);
        let again = extra(self.again, &["; again if $C", "; again", "; again if ($F) % 2 == 0"]);
        self.line_if(true, &[&format!("{owner}move m{index}{head}{guard}: {gain}{body}{again}")]);
    }
}
