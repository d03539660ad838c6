"""A position as a problem for other solvers, and their answers as moves."""
