"""What the compiled code of every game is built from."""
