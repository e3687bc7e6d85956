//! Where the evidence comes from: a family of starts, drawn at growing sizes and valued by search.

mod draw;
mod family;
mod lift;
mod smallest;
mod survey;

pub(super) use draw::{Dice, Size};
pub(super) use family::{Family, Scope};
pub(super) use lift::{expressions_of_play, unused_name};
pub(super) use survey::{Sample, Survey};
