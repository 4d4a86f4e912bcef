"""Results to pictures: text for rich, and drawings for print."""
