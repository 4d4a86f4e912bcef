"""The full-screen editor. Only `app`, `grid` and `dialogs` need Textual."""
