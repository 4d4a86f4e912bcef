"""What needs the tools, the formats and the pictures together: convert, links and the book."""
