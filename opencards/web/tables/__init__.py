"""Games that the server keeps and referees: those with hidden cards, and those for two."""
