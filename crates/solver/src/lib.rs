//! Solves two-player games from their rules.
