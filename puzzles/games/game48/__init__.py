"""Game 48: stacks."""
