"""The rules and the search in JavaScript, against the referee and the solver."""

import itertools
import json
import random
from collections import Counter

import pytest

import opencards
from generators.daily import daily
from puzzles.board import CELL_NAMES, cell_names

REDS = [f"{value}{zero}R" for value in range(1, 9) for zero in ("", "0")]
CELL_SUITS = "RRYYGGBB" * 7 + "BGYRRYGB"
RULES = [
    (65, {"crossing": crossing, "removal": removal, "overlay": overlay})
    for crossing, removal, overlay in itertools.product(
        ("all", "single"), ("optional", "forced"), ("no", "yes")
    )
] + [(52, {"chain": chain, "suits": suits}) for chain in ("no", "yes") for suits in ("RYGBBGYR", CELL_SUITS)]
RULES += [(52, {"chain": chain, "end": "stock"}) for chain in ("no", "yes")]
RULES += [
    (65, {"lines": "suit+value", "crossing": "single"}),
    (65, {"lines": "value+run", "wrap": "yes", "overlay": "yes"}),
    (65, {"shortest_line": "4", "wrap": "yes", "overlay": "yes"}),
    (65, {"shortest_line": "4", "removal": "forced"}),
    (65, {"shortest_line": "5", "lines": "suit"}),
]
SHAPES = {65: [("4x4", 16), ("4x4", 13), ("5x3", 14), ("8x2", 13)], 52: [(f"8x{n}", None) for n in (2, 3)]}

EXAMINE = """async (text) => {
  const { readCode, codeOf } = await import("./static/rules/code.js");
  const { rulesOf, outcomeOf } = await import("./static/rules/games.js");
  const { search } = await import("./static/search/search.js");
  return JSON.stringify(JSON.parse(text).map(({ code, tries = [], steps = 1e7 }) => {
    const position = readCode(code);
    const rules = rulesOf(position);
    const legal = [...rules.legalMoves(position)].map((move) => [move, codeOf(rules.play(position, move))]);
    const allowed = tries.map((move) => rules.isLegal(position, move));
    return { legal, allowed, outcome: outcomeOf(position), ...search(position, () => steps-- <= 0) };
  }));
}"""


@pytest.fixture(scope="module")
def examine(browser, site):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{site}#/learn")
        yield lambda cases: json.loads(page.evaluate(EXAMINE, json.dumps(cases)))


def seeded_positions(game, options):
    """Along random games, and along wins so that both verdicts are common."""
    chance = random.Random(1)
    for seed, (size, cards) in zip(range(20 if game == 65 else 4), itertools.cycle(SHAPES[game])):
        deals = (opencards.deal(game, 100 * seed + n, size=size, cards=cards, **options) for n in range(100))
        tried = [opencards.solve(deal) for deal in itertools.islice(deals, 10)]
        if "shortest_line" in options and seed % 2:  # long lines are rare unless the suits are few
            cards = chance.sample(REDS, 12)
            rows = "".join(cards[:6]), "".join(cards[6:])
            tried = [opencards.solve(opencards.parse("65:" + "/".join(rows), **options))]
        result = max(tried, key=lambda each: each.verdict == "solvable")
        position = result.position
        yield from position.replay(result.moves)[1::2]
        while legal := list(position.legal_moves()):
            yield position
            position = position.play(chance.choice(legal))
        yield position


def near_misses(position, legal, chance):
    """Legal moves, and moves that differ from one in a single cell."""
    names = cell_names(position.grid.cells())
    for move in chance.sample(legal, min(4, len(legal))):
        data = move.to_json()
        yield data
        if position.game == 65:
            yield data | {"take": sorted(set(data["take"]) ^ {chance.choice(names)}, key=CELL_NAMES.index)}
        yield data | {
            chance.choice(["from", "to"] if position.game == 65 else ["to", "lift"]): chance.choice(names)
        }


def referee_allows(position, data):
    try:
        position.play(position.parse_move(data))
    except opencards.IllegalMoveError:
        return False
    return True


def check_verdict(position, answer):
    assert answer["verdict"] == opencards.solve(position).verdict, position.code
    if answer["verdict"] == "solvable":
        assert position.replay(map(position.parse_move, answer["moves"]))[-1].is_solved


@pytest.mark.slow
@pytest.mark.parametrize(("game", "options"), RULES, ids=lambda value: str(value)[:70])
def test_moves_and_verdicts_agree(examine, game, options):
    chance = random.Random(2)
    positions = {position: list(position.legal_moves()) for position in seeded_positions(game, options)}
    cases = [{"code": p.code, "tries": list(near_misses(p, legal, chance))} for p, legal in positions.items()]
    answers = examine(cases)
    for (position, legal), case, answer in zip(positions.items(), cases, answers, strict=True):
        theirs = Counter((position.parse_move(move), code) for move, code in answer["legal"])
        assert theirs == Counter((move, position.play(move).code) for move in legal), position.code
        assert answer["allowed"] == [referee_allows(position, data) for data in case["tries"]], case
        assert answer["outcome"] == position.outcome
        check_verdict(position, answer)
    assert {answer["verdict"] for answer in answers if answer["legal"]} == {"solvable", "unsolvable"}


@pytest.mark.parametrize("game", [65, 52])
def test_a_master_puzzle_is_decided_after_each_first_move(examine, game):
    start = daily("2027-03-07", game, method="luck").position
    positions = [start, *map(start.play, start.legal_moves())]
    for position, answer in zip(positions, examine([{"code": p.code} for p in positions]), strict=True):
        check_verdict(position, answer)


@pytest.mark.parametrize("game", [65, 52])
def test_a_limit_gives_unknown_and_never_a_false_loss(examine, game):
    code = daily("2027-03-05", game, method="luck").code
    answers = examine([{"code": code, "steps": steps} for steps in (0, 1, 2, 3, 5, 8, 13, 30, 100, 10**7)])
    verdicts = [verdict for verdict, _ in itertools.groupby(answer["verdict"] for answer in answers)]
    assert verdicts == ["unknown", "solvable"]


def test_a_cell_that_only_a_lifted_card_can_fill_lifts_under_chain(examine):
    code = "52:10R1Y10Y.1B1G10B.,stock=1R,hand=10G"
    answers = examine([{"code": code}, {"code": f"{code},chain=yes"}])
    assert [answer["verdict"] for answer in answers] == ["unsolvable", "solvable"]
    check_verdict(opencards.parse(code, chain=True), answers[1])


def test_the_search_takes_a_standing_line_where_a_shift_would_do_the_same(examine):
    starts = [opencards.parse("65:1R2R3R."), *seeded_positions(65, {})]
    needless = 0
    for start, answer in zip(starts, examine([{"code": p.code} for p in starts]), strict=True):
        moves = list(map(start.parse_move, answer["moves"]))
        for position, move in zip(start.replay(moves), moves, strict=False):
            alike = [each for each in position.legal_moves() if position.play(each) == position.play(move)]
            if any(each.source is None for each in alike):
                assert move.source is None, position.code
                needless += len(alike) - 1
    assert needless
