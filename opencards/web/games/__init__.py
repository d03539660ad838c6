"""What a table needs of a game besides its rules. `lookup.py` finds the host of each."""
