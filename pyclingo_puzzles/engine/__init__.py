"""The only code that holds a clingo Control. It knows nothing of any one puzzle."""
