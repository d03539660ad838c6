"""What a game is: cards, board, rules, notation, the referee and drawing."""

from puzzles.moved import forward

forward(
    __name__,
    {
        "game65.referee": "puzzles.games.game65.referee",
        "game65.closed": "puzzles.games.game65.closed",
        "game65.witness": "puzzles.games.game65.witness",
        "game52.referee": "puzzles.games.game52.referee",
        "game52.closed": "puzzles.games.game52.closed",
        "game52.witness": "puzzles.games.game52.witness",
        "game52.homes": "puzzles.games.game52.homes",
        "game52.inventory": "puzzles.games.game52.inventory",
        "duels.duel": "puzzles.games.duel",
        "duels.kings": "puzzles.games.kings",
        "duels.capture": "puzzles.games.capture.referee",
        "duels.game18": "puzzles.games.game18.referee",
        "duels.game48": "puzzles.games.game48.referee",
    },
)
