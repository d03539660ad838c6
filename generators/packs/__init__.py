"""Many puzzles in one file: for programs, for spreadsheets and for print."""
