from itertools import permutations

import networkx as nx
import pytest
from PIL import Image

import opencards
from tests.support.positions import position65

SMALL = "65:1B1G.1G/2R1Y3R./.3G4G2Y"


def wins(position, moves):
    try:
        return position.replay(moves)[-1].is_solved
    except opencards.IllegalMoveError:
        return False


def test_the_order_graph_allows_the_orders_that_win():
    arrows = 0
    for seed in range(0, 600, 2):  # even seeds have no overlay, under which a wrong order can win another way
        result = opencards.solve(position65(seed, 14))
        if result.verdict == "solvable" and result.position.rules.removal == "optional":
            graph = opencards.order_graph(result)
            winning = {
                order
                for order in permutations(graph)
                if wins(result.position, [result.moves[n - 1] for n in order])
            }
            assert winning == set(map(tuple, nx.all_topological_sorts(graph)))
            arrows += len(graph.edges)
    assert arrows > 20


def test_a_card_from_the_hand_waits_for_its_home():
    result = opencards.solve(opencards.parse("52:10R.10Y.10B.10G.,stock=1Y1B1G1R"))
    graph = opencards.order_graph(result)
    from_hand = [number for number, text in graph.nodes(data="text") if "from the hand" in text]
    assert from_hand
    assert all(graph.in_degree(number) for number in from_hand)


def test_the_win_graph_has_every_winning_sequence():
    graph = opencards.win_graph(opencards.parse(SMALL))
    ways = dict.fromkeys(graph, 0) | {0: 1}
    for state in nx.topological_sort(graph):
        for child in graph[state]:
            ways[child] += ways[state] * len(graph.edges[state, child]["moves"])
    assert [ways[state] for state, position in graph.nodes(data="position") if position.is_solved] == [37]


@pytest.mark.parametrize(("command", "flag"), [("solve", "--order-graph"), ("analyse", "--win-graph")])
def test_pictures(cli, tmp_path, command, flag):
    assert cli(command, SMALL, flag, "graph.png").exit_code == 0
    assert len(Image.open(tmp_path / "graph.png").getcolors(10**6)) > 10
    assert "must end in .svg or .png" in cli(command, SMALL, flag, "graph.txt").stderr


def test_a_result_draws_itself_in_a_notebook():
    won = opencards.solve(opencards.parse(SMALL))
    assert won._repr_html_().count("<svg") == len(won.moves)
    assert (
        "5G on a1 can be in no line" in opencards.solve(opencards.parse("65:1R2R3R/.../5G.."))._repr_html_()
    )
