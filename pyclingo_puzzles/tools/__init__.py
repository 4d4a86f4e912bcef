"""The tools, written against the engine. None of them restates a rule."""
