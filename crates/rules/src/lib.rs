//! The rules language of Foregone: parser, type checker and evaluator.
