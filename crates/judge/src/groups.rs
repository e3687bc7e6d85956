//! How the cases of a scoring problem add up.

use std::{ops::Range, sync::Arc};

use crate::{
    Built, Result, Validator, Verdict,
    sandbox::{Exit, Stop},
    trial::{Points, Tried},
};

/// A group of cases and further groups.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub name: String,
    pub members: Vec<Member>,
    /// Whether the first rejection ends the group.
    pub breaks: bool,
    /// Groups that must have been accepted for this one to be run.
    pub requires: Vec<String>,
    pub accept_score: f64,
    pub reject_score: f64,
    pub grading: Grading,
}

#[derive(Clone, Debug)]
pub(crate) enum Member {
    /// Indices into the problem's cases.
    Cases(Range<usize>),
    Group(Group),
}

#[derive(Clone, Debug)]
pub(crate) enum Grading {
    /// Kattis's default grader under these flags.
    Flags(Vec<String>),
    /// The group's `accept_score` if every member is accepted.
    AllOrNothing,
    /// A package's own grader, with its flags.
    Program(Arc<Validator>, Vec<String>),
}

/// The verdict and score of a case or a group.
pub(crate) type Grade = (Verdict, f64);

impl Group {
    pub(crate) fn grade_case(&self, tried: &Tried) -> Grade {
        let score = match tried.points {
            _ if tried.report.verdict != Verdict::Accepted => self.reject_score,
            None => self.accept_score,
            Some(Points::Absolute(points)) => points,
            Some(Points::Share(share)) => share * self.accept_score,
        };
        (tried.report.verdict, score)
    }

    /// The group's grade, given those of its members. The inner error says how a package's grader failed.
    pub(crate) fn grade(&self, members: &[Grade], stop: Stop) -> Result<Built<Grade>> {
        match &self.grading {
            Grading::Flags(flags) => Ok(Ok(default_grade(flags, members))),
            Grading::AllOrNothing => {
                let rejected = members.iter().find(|member| member.0 != Verdict::Accepted);
                Ok(Ok(rejected.map_or((Verdict::Accepted, self.accept_score), |member| (member.0, 0.0))))
            }
            Grading::Program(grader, flags) => {
                let line = |&(verdict, score): &Grade| format!("{} {score}\n", known_to_graders(verdict).code());
                let input: String = members.iter().map(line).collect();
                let output = grader.filter(input.as_bytes(), flags, Exit::Code(0), stop)?;
                Ok(output.and_then(|output| {
                    parse_grade(&output).ok_or_else(|| format!("{} did not print a verdict and a score", grader.name()))
                }))
            }
        }
    }
}

fn known_to_graders(verdict: Verdict) -> Verdict {
    match verdict {
        Verdict::MemoryLimit => Verdict::RuntimeError,
        Verdict::OutputLimit => Verdict::WrongAnswer,
        other => other,
    }
}

fn parse_grade(output: &[u8]) -> Option<Grade> {
    let (verdict, score) = str::from_utf8(output).ok()?.trim().split_once(char::is_whitespace)?;
    Some((Verdict::from_code(verdict)?, score.trim().parse().ok()?))
}

fn default_grade(flags: &[String], mut members: &[Grade]) -> Grade {
    let has = |flag: &str| flags.iter().any(|given| given == flag);
    let last_of = |modes: &[&str]| flags.iter().map(String::as_str).rfind(|flag| modes.contains(flag));
    if has("ignore_sample") {
        members = &members[members.len().saturating_sub(1)..];
    }
    let mut verdicts = members.iter().map(|member| member.0);
    let verdict = match last_of(&["worst_error", "first_error", "always_accept"]) {
        _ if has("accept_if_any_accepted") && verdicts.clone().any(|verdict| verdict == Verdict::Accepted) => None,
        Some("always_accept") => None,
        Some("first_error") => verdicts.find(|&verdict| verdict != Verdict::Accepted),
        _ => verdicts.max(),
    };
    let scores = members.iter().map(|member| member.1);
    let score = match last_of(&["sum", "avg", "min", "max"]) {
        Some("min") => scores.reduce(f64::min),
        Some("max") => scores.reduce(f64::max),
        Some("avg") => scores.reduce(|a, b| a + b).map(|sum| sum / members.len() as f64),
        _ => scores.reduce(|a, b| a + b),
    };
    (verdict.unwrap_or(Verdict::Accepted), score.unwrap_or(0.0))
}
