"""The editor in a browser. `server` needs Tornado, and `page/` is what it serves."""
