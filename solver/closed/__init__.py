"""The games with hidden cards: computer players, hints, and verdicts when the cards are known."""
