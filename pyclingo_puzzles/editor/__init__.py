"""One document and one analyst, with two faces: `app` in a terminal, and `web` in a browser."""
