//! Exact values of finitely many game positions.
