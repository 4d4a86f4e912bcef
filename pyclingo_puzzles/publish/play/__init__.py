"""One self-contained web page on which to play a puzzle. See docs/play.md."""
