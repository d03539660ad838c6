"""The puzzles of game 65."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import combinations_with_replacement, islice
from math import inf, log
from typing import NamedTuple, cast

from generators.deals import empty_board
from generators.grading import Scale, backtracking_effort, scarcest_first_effort, solutions_of
from generators.puzzle import TRIAL
from generators.recipes import by_grade
from generators.recipes.board import BoardRecipe, filled, lay_line
from generators.recipes.logic import Goal, LogicRecipe, Standard
from generators.recipes.solitaire import MEGABYTES, CompiledRecipe, Count, SolitaireRecipe
from generators.request import Request
from generators.search import Budget
from puzzles.board import SIDE, Cell, Grid, View, stretches, views
from puzzles.cards import PLAIN_DECK, SUITS, VALUES, ZERO_DECK, Card
from puzzles.errors import OptionError, PositionError
from puzzles.games.game65.referee import Move65, Position65, shifted
from puzzles.games.registry import GAMES
from puzzles.language import say
from puzzles.lines import Line, LineRule, lines_among, longest_lines
from puzzles.position import Position
from puzzles.seeds import Stream
from solver.abilities import MoveTables
from solver.analysis.figures import visible_graph
from solver.kernels.bits import Mask, mask_of
from solver.kernels.jit import Array
from solver.limits import Limits

_FEWEST, _MOST = 6, 28
# The fewest cards, give or take one, for some depth: a puzzle should be hard to see through, not long.
_CARDS = {"easy": 9, "medium": 12, "hard": 15, "expert": 18, "master": 20}
_BOARDS = {7: "3x3", 13: "4x4", 16: "5x4", 21: "5x5", 24: "6x5", _MOST: "6x6"}  # by most cards
_DULL = 0.05  # any lack of variety in the solution costs less than a missed figure


class Recipe65(CompiledRecipe, BoardRecipe):
    search = SolitaireRecipe.search  # Laying lines suits this game, so it needs no second search.

    def completed(self, request: Request) -> Request:
        if request.cards is not None and not _FEWEST <= request.cards <= _MOST:
            why = say("generators.game65.few" if request.cards < _FEWEST else "generators.game65.many")
            limits = {"least": _FEWEST, "most": _MOST}
            raise OptionError(say("generators.game65.cards", cards=request.cards, why=why, **limits))
        if request.size is not None:
            if len((board := empty_board(request.size)).cells()) < _FEWEST:
                raise OptionError(say("generators.game65.small", size=request.size))
            GAMES[request.game].card_count(board, request.cards)
        return super().completed(request)

    def usual(self, request: Request) -> str:
        return say("generators.game65.usual", cards=_CARDS[request.grade], size=_board(_CARDS[request.grade]))

    def shape(self, request: Request, stream: Stream) -> tuple[Grid, int]:
        cards = request.cards or min(
            _MOST, _CARDS[request.grade] * _empty(request).line_rule.shortest // 3 + stream.below(2)
        )
        board = empty_board(request.size or _board(cards))
        # A full board would have to start with a standing line.
        return board, request.cards or max(_FEWEST, min(cards, board.files * board.ranks - 1))

    def fresh(self, request: Request, board: Grid, cards: int, stream: Stream) -> Position:
        """It can be won unless the board got too crowded for a line, or `removal=forced` interferes."""
        laid: dict[Cell, Card] = {}
        rule = _empty(request).line_rule
        moves = cards // rule.shortest
        for length in stream.shuffled([cards // moves + (move < cards % moves) for move in range(moves)]):
            lay_line(board, laid, length, stream, rule=rule)
        return GAMES[request.game].checked(filled(board, laid, cards, stream), {}, dict(request.options))

    def layout_faults(self, position: Position) -> int:
        cards, rule = position.grid.cards(), cast(Position65, position).line_rule
        standing = {cell for line in lines_among(cards, rule) for cell in line}
        suits = Counter(card.suit for card in cards.values())
        excess = len(standing) - len(cards) // 3, max(suits.values()) - len(cards) // 2
        least_of_a_suit = rule.shortest if rule.kinds == ("suit",) else 2
        return sum(max(0, fault) for fault in (*excess, min(4, len(cards) // least_of_a_suit) - len(suits)))

    def shortfall(self, count: Count, request: Request) -> float:
        """A solution is mostly shifts, and shows every kind of line if there are cards enough."""
        if missed := super().shortfall(count, request):
            return missed
        cards, moves = count.position.grid.cards(), self.solution(count)
        takes = sum(move.source is None for move in moves) - len(moves) // 3
        rule = cast(Position65, count.position).line_rule
        kinds = {kind for move in moves for kind in _kinds_of_line(cards, move, rule)}
        wanted = min(len(rule.kinds), len(cards) // 3) if rule.shortest == 3 else 1  # Long lines are scarce.
        return _DULL * (min(2, max(0, takes)) + max(0, wanted - len(kinds)))

    def order(self, move: Move65) -> list[int]:
        return [64 if cell is None else cell for cell in (move.source, move.target, *sorted(move.take))]

    def likeness(self, position: Position) -> Hashable:
        """The same after mirroring, turning or sliding the cards, renaming suits, and reversing values."""
        cards = position.grid.cards()
        keys = (_canonical(cards, view, sign) for view in views(cards) for sign in (1, -1))
        return position.game, tuple(position.options.values()), min(keys)


def _board(cards: int) -> str:
    return next(size for most, size in _BOARDS.items() if cards <= most)


def _empty(request: Request, size: str = "3x1") -> Position65:
    return cast(Position65, GAMES[request.game].checked(empty_board(size), {}, dict(request.options)))


def _kinds_of_line(cards: dict[Cell, Card], move: Move65, rule: LineRule) -> set[str | None]:
    if move.source is not None and move.target is not None:
        cards = shifted(cards, move.source, move.target)
    lines = longest_lines(lines_among({cell: cards[cell] for cell in move.take}, rule))
    return {rule.kind_of([cards[cell] for cell in line]) for line in lines}


def _canonical(
    cards: dict[Cell, Card], view: View, sign: int
) -> tuple[tuple[tuple[int, int], int, int], ...]:
    """Suits are numbered as they are met, and values from the lowest."""
    placed = sorted((view[cell], card) for cell, card in cards.items())
    suits = list(dict.fromkeys(card.suit for _, card in placed))
    lowest = min((sign * card.value for _, card in placed), default=0)
    return tuple((place, suits.index(card.suit), sign * card.value - lowest) for place, card in placed)


# --- Logic puzzles. A board is built backwards from its solution, by the game's own rule for a line.

# Each plan is a board, a number of cards and a par. Wide boards take turns with the others.
# Part of a longer line is a line too, which no step of level 1 rules out. So easy puzzles have only threes.
_PLANS = by_grade(
    [("5x3", 12, 4), ("4x4", 12, 4), ("6x3", 12, 4), ("3x5", 12, 4), ("5x4", 12, 4), ("4x4", 12, 4)],
    [("6x3", 13, 4), ("4x5", 15, 5), ("5x4", 16, 5), ("4x4", 13, 4), ("6x4", 18, 6), ("4x5", 14, 4)],
    [("5x4", 16, 5), ("5x5", 19, 6), ("6x4", 17, 5), ("4x6", 18, 6), ("5x4", 15, 4), ("5x5", 16, 5)],
    [("6x4", 19, 6), ("5x5", 19, 6), ("7x4", 21, 7), ("4x6", 17, 5), ("6x4", 19, 6), ("4x7", 20, 6)],
    [("8x4", 22, 7), ("6x6", 24, 8), ("6x5", 20, 6), ("5x5", 19, 6), ("7x5", 24, 8), ("5x6", 22, 7)],
)
# A motif is a feature to show, and they take turns too: a move of two crossing lines, a pair of twins, a line
# of five, or a standing line that is a decoy. Crossing lines and fives need a plan with cards to spare.
_MOTIFS = ("crossing", "twins", "five", "standing", "crossing", "plain", "standing")
_FEWEST_BY_LOGIC, _MOST_BY_LOGIC = 12, 24
_PROBES = 2000  # So many rows of cards are tried, to learn whether the rules have a line of some length.
_TRIES, _MOST_SOLUTIONS = 30, 24
_WITH_TRIALS = ("would_strand two_for_two", "trial partners waiting counting queue")


class Group(NamedTuple):
    """A move of the solution: the card on `source` goes to `target`, and completes these lines."""

    lines: tuple[Line, ...]
    source: Cell
    target: Cell

    @property
    def cells(self) -> list[Cell]:
        return sorted({cell for line in self.lines for cell in self.places(line)})

    def places(self, line: Line) -> list[Cell]:
        """Where the cards of one of its lines lie before the move."""
        return [self.source if cell == self.target else cell for cell in line]


class Draft(NamedTuple):
    position: Position65
    groups: tuple[Group, ...]
    twins: int  # It may have so many cards of the second deck.


class Logic65(LogicRecipe, Recipe65):
    GAME, MOST_CARDS_FOR_CHANCES = 65, 28
    BUDGET = Budget(effort=10_000, starts=2, patience=200)
    SCALE = Scale(
        # "trial" comes early, so that a trial which uses a rarer technique is named after that.
        techniques=(
            "only_way",
            "blocked",
            "trial",
            "partners",
            "would_strand",
            "waiting",
            "two_for_two",
            "queue",
            "counting",
        ),
        grades={1: ("easy",), 2: ("medium", "hard"), 3: ("hard",), TRIAL: ("expert", "master")},
        bands={
            "scarcest_first": by_grade((0, 5.2), (6, 7.6), (8.5, 11.2), (12.8, 16.5), (19, 28)),
            "backtracking": by_grade((7, 18), (26, 130), (180, 1100), (1500, 8000), (12_000, inf)),
            "greedy": by_grade((0, 18), (22, 130), (150, 1100), (1250, 8000), (9000, inf)),
        },
    )
    STANDARDS = by_grade(
        Standard(1, 8, ("only_way", "blocked")),
        Standard(2, 13, ("would_strand", "partners")),
        Standard(3, 21, ("two_for_two", "waiting queue")),
        Standard(TRIAL, 30, _WITH_TRIALS),
        Standard(TRIAL, 48, _WITH_TRIALS),
    )

    def completed(self, request: Request) -> Request:
        least, most = _FEWEST_BY_LOGIC, _MOST_BY_LOGIC
        if request.cards is not None and not least <= request.cards <= most:
            raise OptionError(say("logic.cards", least=least, most=most, cards=request.cards))
        if request.size is not None and len(empty_board(request.size).cells()) <= least:
            raise OptionError(say("logic.small", size=request.size, least=least))
        if request.full and request.technique is not None:
            raise OptionError(say("logic.full_technique", game=request.game))
        request = super().completed(request)
        # A full deal has countless solutions, so its challenge is its par.
        return replace(request, method="par") if request.full else request

    def usual(self, request: Request) -> str:
        size, cards, _ = _PLANS[request.grade][0]
        return say("generators.game65.usual", cards=cards, size=size)

    def first_draft(self, goal: Goal, stream: Stream) -> Draft | None:
        empty, splits = _planned(goal.request, goal.number)
        if not splits:
            return None
        motif = _motif(goal)
        # Twins are needed where the rules leave one deck too few lines.
        draft = Draft(empty, (), 2 * (motif == "twins") if goal.is_strict else len(ZERO_DECK))
        has_crossings = motif == "crossing" and empty.rules.crossing == "all" and 3 in splits[0]
        for length in splits[-1] if motif in ("standing", "plain") else splits[0]:
            lengths = (3, 3) if length == 5 and has_crossings else (length,)
            best = None
            # Further cards seldom remove a solution, so each group is laid where it adds the fewest.
            for longer in filter(None, (_with_group(draft, lengths, stream) for _ in range(_TRIES))):
                if (flaw := _ambiguity(longer)) < (_ambiguity(best) if best else inf):
                    best = longer
                if not flaw:
                    break
            if best is None:
                return None
            draft = best
        return draft

    def next_draft(self, draft: Draft, stream: Stream) -> Draft | None:
        """One group gets another card, another place for its shifted card, new cards, or new cells too."""
        # While there are other solutions, only a group that one of them breaks up is worth changing.
        rival = stream.pick(_solutions(draft.position))
        broken = [group for group in draft.groups if mask_of(group.cells) not in rival]
        group, cards = stream.pick(broken or draft.groups), _faces(draft.position)
        others = tuple(each for each in draft.groups if each is not group)
        change = stream.below(8)
        if change < 3:
            cell = stream.pick(group.cells)
            old = cards.pop(cell)
            for card in stream.shuffled(_spare_cards(cards, draft.twins)):
                if card != old and _holds(draft.position, group, cards | {cell: card}):
                    return _drafted(draft, cards | {cell: card}, draft.groups)
            return None
        if change < 5:
            free = [
                cell for cell in draft.position.grid.cells() if cell not in cards and cell != group.target
            ]
            if not free:
                return None
            moved = group._replace(source=stream.pick(free))
            cards[moved.source] = cards.pop(group.source)
            return _drafted(draft, cards, (*others, moved))
        rest = _drafted(draft, {cell: cards[cell] for cell in cards if cell not in group.cells}, others)
        if change < 6:
            return _with_cards(rest, group, stream)
        return _with_group(rest, tuple(map(len, group.lines)), stream)

    def flaws(self, draft: Draft | None, goal: Goal) -> Iterator[float]:
        """It must have one solution; and then few standing lines, a mix of suits, and its motif."""
        yield _ambiguity(draft) if draft else inf
        assert draft is not None
        cards, motif = draft.position.grid.cards(), _motif(goal)
        standing = lines_among(cards, draft.position.line_rule)
        faults = [
            len(set[Cell]().union(*standing)) > len(cards) // 3,
            max(Counter(card.suit for card in cards.values()).values()) > len(cards) // 2,
            motif == "twins" and not any(card.zero for card in cards.values()),
            motif == "standing"
            and all(any({*line} <= {*g.cells} for g in draft.groups) for line in standing),
        ]
        yield goal.is_strict * sum(faults) / 4

    def efforts(self, position: Position) -> Iterator[tuple[str, float]]:
        yield "scarcest_first", scarcest_first_effort(_move_rows(position), position.grid.cards())
        graph = visible_graph(position, Limits(None, MEGABYTES))
        yield "backtracking", backtracking_effort(graph)
        yield "greedy", backtracking_effort(graph, greedy=True)


@lru_cache(maxsize=1)
def _move_rows(position: Position) -> Array:
    if (table := MoveTables.required(position).every_move(position, Limits(None, 20))) is None:
        raise PositionError(say("logic.not.large"))
    return table.rows


@lru_cache(maxsize=64)
def _solutions(position: Position) -> list[set[Mask]]:
    return solutions_of(_move_rows(position), position.grid.cards(), _MOST_SOLUTIONS)


def _ambiguity(draft: Draft) -> float:
    """0 if the planned solution is the only one, more if there are others, and infinite if it is none."""
    solutions, planned = _solutions(draft.position), {mask_of(group.cells) for group in draft.groups}
    return log(len(solutions)) if planned in solutions or len(solutions) == _MOST_SOLUTIONS else inf


def _motif(goal: Goal) -> str:
    motif = _MOTIFS[goal.number % len(_MOTIFS)]
    is_taken_at_once = motif == "standing" and ("removal", "forced") in goal.request.options
    return "plain" if is_taken_at_once or goal.request.grade == "easy" else motif


@lru_cache(maxsize=1)
def _planned(request: Request, number: int) -> tuple[Position65, list[tuple[int, ...]]]:
    """The empty board, and the ways to share out its cards among the moves, from the longest line down."""
    plans = _PLANS[request.grade]
    size, cards, par = plans[number % len(plans)]
    empty = _empty(request, size)
    lengths = _line_lengths(empty)
    # Longer lines need more cards for as many moves, and a larger board.
    longer = min(lengths, default=3) - 3
    cards = request.cards or min(cards + longer * par, _MOST)
    if request.size or request.cards or longer:
        empty = replace(empty, grid=empty_board(request.size or _board(min(cards + 1, _MOST))))
    lengths = [length for length in lengths if length <= max(empty.grid.files, empty.grid.ranks)]
    for count in [cards] if request.cards else range(min(cards, 7 * len(empty.grid.cells()) // 8), 0, -1):
        choices = (combinations_with_replacement(lengths[::-1], moves) for moves in range(1, count // 3 + 1))
        if splits := [split for each in choices for split in each if sum(split) == count]:
            nearest = min(map(len, splits), key=lambda moves: abs(moves - par))
            return empty, [split for split in splits if len(split) == nearest]
    return empty, []


@lru_cache(maxsize=64)
def _line_lengths(empty: Position65) -> list[int]:
    """The three shortest lengths that a line can have under these rules, if possible with no twins in it."""
    stream, lengths, with_twins = Stream(0), list[int](), list[int]()
    for length in range(3, SIDE + 1):
        lines = filter(
            empty.line_rule, (_likely_line(length, stream) for _ in range(_PROBES * (len(lengths) < 3)))
        )
        if sample := list(islice(lines, 10)):
            (lengths if any(len(set(line)) == length for line in sample) else with_twins).append(length)
    return lengths or with_twins[:1]


def _likely_line(length: int, stream: Stream) -> list[Card]:
    """Cards that are a line under some likely rule, or now and then any cards, to suit any other rule."""
    kind, suit, value = stream.below(7), stream.pick(SUITS), stream.pick(VALUES)
    if kind < 2:
        return [Card(each, suit) for each in stream.shuffled(list(VALUES))[:length]]
    if kind < 3:
        return [Card(value, each) for each in (stream.shuffled(list(SUITS)) * 2)[:length]]
    if kind < 6:
        step = stream.pick((1, -1, 1, -1, 1, -1, 2, -2))
        return [Card(VALUES[(value + step * n) % len(VALUES)], stream.pick(SUITS)) for n in range(length)]
    return [stream.pick(PLAIN_DECK) for _ in range(length)]


def _with_group(draft: Draft, lengths: tuple[int, ...], stream: Stream) -> Draft | None:
    """With one more move. Its target may be under another card, which must then leave first."""
    grid = draft.position.grid
    taken = set(grid.cards())
    rows = [each for each in _rows_with_gap(grid.files, grid.ranks, lengths[0]) if taken.isdisjoint(each[2])]
    if not rows:
        return None
    line, target, _ = stream.pick(rows)
    lines = [line]
    for length in lengths[1:]:
        crossing = [
            row
            for row, shared, others in _rows_with_gap(grid.files, grid.ranks, length)
            if shared in line and taken.isdisjoint(others) and _direction(row) != _direction(line)
        ]
        if not crossing:
            return None
        lines.append(stream.pick(crossing))
    free = [cell for cell in grid.cells() if cell not in taken.union(*lines)]
    return _with_cards(draft, Group(tuple(lines), stream.pick(free), target), stream) if free else None


def _direction(line: Line) -> int:
    return line[1] - line[0]


def _with_cards(draft: Draft, group: Group, stream: Stream) -> Draft | None:
    cards = _faces(draft.position)
    for line in group.lines:
        places = group.places(line)
        for _ in range(_TRIES):
            new = {
                cell: card
                for cell, card in zip(places, _likely_line(len(line), stream), strict=True)
                if cell not in cards
            }
            copies = Counter([*cards.values(), *new.values()])
            fits = max(copies.values()) <= 2 and copies.total() - len(copies) <= draft.twins
            if fits and draft.position.line_rule([new.get(cell) or cards[cell] for cell in places]):
                cards |= new
                break
        else:
            return None
    return _drafted(draft, cards, (*draft.groups, group))


def _holds(position: Position65, group: Group, cards: dict[Cell, Card]) -> bool:
    return all(position.line_rule([cards[cell] for cell in group.places(line)]) for line in group.lines)


def _faces(position: Position65) -> dict[Cell, Card]:
    return {cell: PLAIN_DECK[card.face] for cell, card in position.grid.cards().items()}


def _spare_cards(cards: dict[Cell, Card], twins: int) -> list[Card]:
    copies = Counter(cards.values())
    most = 2 if len(cards) - len(copies) < twins else 1
    return [card for card in PLAIN_DECK if copies[card] < most]


def _drafted(draft: Draft, cards: dict[Cell, Card], groups: tuple[Group, ...]) -> Draft:
    """The second of two twins comes from the deck with zeros."""
    firsts = {card: cell for cell, card in cards.items()}
    at: list[Card | None] = [None] * SIDE**2
    for cell, card in cards.items():
        at[cell] = card if firsts[card] == cell else ZERO_DECK[card.face]
    position = replace(draft.position, grid=draft.position.grid._replace(at=tuple(at)))
    return Draft(position, groups, draft.twins)


@cache
def _rows_with_gap(files: int, ranks: int, length: int) -> list[tuple[Line, Cell, frozenset[Cell]]]:
    """Each row of so many cells, with one of its cells and the others."""
    return [
        (row, cell, frozenset(row) - {cell})
        for row in stretches(files, ranks, length, length)
        for cell in row
    ]
