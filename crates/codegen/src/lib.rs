//! Position layouts and native successor code for Foregone.
