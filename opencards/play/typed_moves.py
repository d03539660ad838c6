"""Moves from text, in any game: from the cells that a person types, or from a line that we printed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, zip_longest
from typing import Any

from puzzles.board import CELL_NAMES, parse_cell
from puzzles.cards import CARD_NAMED, Card
from puzzles.errors import IllegalMoveError, InputError, NotationError, quoted
from puzzles.games.registry import EVERY_KIND
from puzzles.language import LANGUAGES, in_language, say
from puzzles.notation.ordinary import cards_in_prose
from puzzles.position import Position
from puzzles.records import Json, move_json

_MOST_SEARCHED = 5000  # a board rich in lines has too many moves to look through
_MOST_NAMED = 8
HAND = "hand"
MOVE_WORDS = (HAND, "pass", "leave", "resign")


def words_in(line: str) -> list[str]:
    return line.lower().replace("->", " ").replace("-", " ").replace(",", " ").split()


def moves_in(position: Position, line: str, *, ordinary: bool = False) -> list[Any]:
    """The legal moves that a line may mean: cells, perhaps after their card, or a move as we print it."""
    words = words_in(line)
    if all(word in (*CELL_NAMES, *MOVE_WORDS) for word in words):
        return moves_meant(position, words)
    line = cards_in_prose(line, ordinary=ordinary)
    if (move := printed_move(position, line)) is not None:
        return [move]
    first, *cells = words_in(line)
    if (card := CARD_NAMED.get(first.upper())) and set(cells) <= {*CELL_NAMES, HAND}:
        moves = moves_meant(position, cells) if cells else islice(position.whole_turns(), _MOST_SEARCHED)
        played = ((move, getattr(move, "card", None)) for move in moves)
        if meant := [move for move, own in played if isinstance(own, Card) and own.face == card.face]:
            return meant
    elif not re.search(r"\b[1-8]0?[RYGB]\b", line):
        return moves_meant(position, words)
    raise IllegalMoveError(say("playing.not_here", text=quoted(line.strip())))


def moves_meant(position: Position, words: list[str]) -> list[Any]:
    """The legal moves that go through these cells in order; or an error that says why there is none."""
    if words == ["resign"]:
        if not position.CAN_RESIGN:
            games = [kind.game for kind in EVERY_KIND if kind.CAN_RESIGN]
            raise IllegalMoveError(say("playing.no_resigning", games=games))
        return [_legal(position, {"resign": True})]
    cells = [
        word if word == HAND else CELL_NAMES[parse_cell(word)]
        for word in words
        if word not in ("pass", "leave")
    ]
    legal = [(move, move_json(move)) for move in islice(position.whole_turns(), _MOST_SEARCHED)]
    if not cells:
        meant = [move for move, data in legal if not any(data.values())]
    else:
        whole = [move for move, data in legal if _is_all_of(cells, data)]
        meant = whole or [move for move, data in legal if _is_start_of(cells, data)]
    if len(meant) > 1 and position.steps_of(meant[0]) != [meant[0]]:
        # A turn of several moves may also be typed one move at a time.
        return [
            move for move in position.legal_moves() if _is_all_of(cells, move_json(move)) and len(cells) > 1
        ] or meant
    if (is_cut := len(legal) == _MOST_SEARCHED) and not meant:
        steps = (m for m in islice(position.legal_moves(), _MOST_NAMED) if _is_all_of(cells, move_json(m)))
        meant = list(islice(chain(_turns_through(position, cells), steps), 1))
    if meant:
        return meant
    if len(legal) <= _MOST_NAMED and any("card" in data for _, data in legal):
        raise IllegalMoveError(say("playing.only_ways", ways=[" ".join(_route(data)) for _, data in legal]))
    for data in _readings(cells):
        with suppress(NotationError):
            return [_legal(position, data)]
    raise IllegalMoveError(say("playing.too_many" if is_cut else "playing.no_way"))


def printed_move(position: Position, line: str) -> Any:
    """The move that `solve` and `play` describe in these words, in any language, or None.

    What is in brackets, and the cards after a colon, may be left off.
    """

    def main_words(text: str) -> list[str]:
        text = re.sub(r"\(.*?\)|:( [1-8]0?[rygb]\b)*", "", text.lower())
        text = re.sub(r"(?<=\b[1-8])0(?=[rygb]\b)", "", text)  # Ordinary cards have no zeros.
        return re.findall(r"\w+", text)

    words = main_words(line)
    cells = [word for word in words if word in CELL_NAMES]
    spelt = list(_turns_through(position, cells))  # The move may lie beyond those that are listed.
    for data in _readings(cells):
        with suppress(InputError):
            spelt.append(_legal(position, data))
    for move in chain(
        spelt, *(islice(moves, _MOST_SEARCHED) for moves in (position.legal_moves(), position.whole_turns()))
    ):
        if set(_route(move_json(move))).intersection(CELL_NAMES) <= set(cells):
            described = position.describe(move)
            if any(main_words(in_language(described, lang)) == words for lang in LANGUAGES):
                return move
    return None


def _legal(position: Position, data: Json) -> Any:
    move = position.parse_move(data)
    position.play(move)
    return move


def _route(data: Json) -> list[str]:
    """The places that a move's cards go through, in order, without those that it takes."""
    route = []
    for key, value in data.items():
        if key == "chain":
            route += [place for link in value for place in _route(link)]
        elif (key == "lift_to" and data.get("lift", True)) or (key == "to" and "card" in data):
            route.append(value or HAND)
        elif key not in ("card", "take") and value:
            route += value if isinstance(value, list) else [value]
    return route


def _is_start_of(cells: list[str], data: Json) -> bool:
    route = _route(data)
    is_on_route = cells[: len(route)] == route[: len(cells)]
    return is_on_route and set(cells[len(route) :]) <= set(data.get("take", ()))


def _is_all_of(cells: list[str], data: Json) -> bool:
    named = len(cells) >= len(_route(data)) and set(data.get("take", ())) <= set(cells)
    return named and _is_start_of(cells, data)


def _turns_through(position: Position, places: list[str]) -> Iterator[Any]:
    """The legal turns that play a card from a pile and lift others along just this route."""
    to, *rest = [None if place == HAND else place for place in places] or [None]
    lifts = [{"lift": lift, "lift_to": place} for lift, place in zip_longest(rest[::2], rest[1::2])]
    if lifts and "stock" in position.piles:
        for card in filter(None, chain(*reversed([*position.piles.values()]))):
            with suppress(InputError):
                yield _legal(position, {"card": str(card), "to": to, **lifts[0], "chain": lifts[1:]})


def _readings(cells: list[str]) -> Iterator[Json]:
    """Whole moves that the cells may spell, so that the referee can say what is wrong."""
    if len(cells) == 1:
        yield {"turn": cells[0]}
    elif len(cells) == 2:
        yield {"from": cells[0], "to": cells[1]}
    elif cells:
        if cells[1] in cells[2:]:
            yield {"from": cells[0], "to": cells[1], "take": list(dict.fromkeys(cells[2:]))}
        yield {"take": list(dict.fromkeys(cells))}
