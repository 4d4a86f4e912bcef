"""One module a format: text to puzzle, and puzzle to text. See docs/formats.md."""
