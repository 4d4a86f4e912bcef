"""The parts of making a book: its description, proofs, cache, rules and examples."""
