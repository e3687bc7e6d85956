//! Guesses, proves and words the pattern of a game.
