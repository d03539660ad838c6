"""How to win a game: compiled search, A*, CP-SAT and exact counts."""

from puzzles.moved import forward

forward(
    __name__,
    {
        "analyse": "solver.analysis.study",
        "checking": "solver.verification.report",
        "graphs": "solver.analysis.graphs",
        "closed.hints": "solver.players.ranking",
        "duels.result": "solver.games.duels.result",
    },
)
