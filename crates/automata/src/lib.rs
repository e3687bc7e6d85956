//! Numeration systems, and first-order arithmetic decided with automata.
