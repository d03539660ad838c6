"""How to win a game: compiled search, A*, CP-SAT and exact counts."""

from puzzles.moved import forward

forward(
    __name__,
    {
        "duels.workspace": "solver.games.duels.kernel.workspace",
        "duels.decoys": "solver.games.duels.decoys",
        "duels.plain": "solver.games.duels.plain",
        "duels.players": "solver.games.duels.players",
        "duels.proofs": "solver.games.duels.proofs",
        "duels.result": "solver.games.duels.result",
        "duels.solve": "solver.games.duels.solve",
        "astar": "solver.engines.astar",
        "dfs": "solver.engines.dfs",
        "cpsat": "solver.engines.cpsat",
        "constraints": "solver.engines.constraints",
        "portfolio": "solver.engines.portfolio",
        "shortest": "solver.engines.shortest",
        "shortfall.dfs": "solver.engines.branch_and_bound",
        "shortfall.engines": "solver.engines.shortfall",
        "shortfall.findings": "solver.engines.findings",
        "analyse": "solver.analysis.study",
        "figures": "solver.analysis.figures",
        "state_graph": "solver.analysis.state_graph",
        "sampling": "solver.analysis.sampling",
        "random_games": "solver.analysis.random_games",
        "graphs": "solver.analysis.graphs",
        "player_models": "solver.analysis.player_models",
        "closed.players": "solver.players.blind",
        "closed.trials": "solver.players.trials",
        "closed.tally": "solver.kernels.tally",
        "closed.hints": "solver.players.ranking",
        "closed.intervals": "solver.intervals",
        "closed.solve": "solver.engines.closed",
    },
)
