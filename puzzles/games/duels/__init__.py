"""The games for two: 1 and 4 (`capture`), 18 and 48."""
