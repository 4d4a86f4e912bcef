"""The files of the two pages, the editor and the page to play on, and the board that they share."""
