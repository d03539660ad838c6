"""The searches. None of them knows a game."""
