"""The armies of games 1, 4, 18 and 48: their start positions, which may never change, and their kings."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import ClassVar

from puzzles.board import SIDE, Cell
from puzzles.cards import PLAIN_DECK, SUITS, ZERO_DECK, Card
from puzzles.errors import OptionError, PositionError
from puzzles.games.duels.referee import Board, Duel
from puzzles.language import say
from puzzles.options import choice
from puzzles.pieces import Piece, Stacks
from puzzles.seeds import Stream
from puzzles.suits import DEFAULT_SUITS, cell_suit

Army = list[Piece]  # the back rank and then the front rank, each from the side's own left

_LAST_CELL = SIDE * SIDE - 1
# By deck, the suits of which the army with the red 1 has the odd values.
_ODD_SUITS = {"1": "RG", "2": "RY"}
_NEXT_SUIT = dict(zip("RYGB", "YRBG", strict=True))
_MOST_CAPTURES = {"equal": "any", "kings": "capture", "overlay": "both"}
_ALIKE_SWAPS, _ALL_SWAPS = 400, 2000


START = choice("start", ("fixed", "random"), "the manual's arrangement, or each army shuffled")
_Rules = tuple[tuple[str, str], ...]


class ArmyGame(Duel):
    """Each side starts with 16 cards on its two nearest ranks."""

    DEAL_OPTIONS = (START,)
    STARTS_IN_PEACE: ClassVar[bool] = True

    @classmethod
    def start(cls, options: Mapping[str, str], stream: Stream) -> Stacks:
        """The start position. `stream` shuffles the armies if `start=random`, and the decoys."""
        rules = _start_rules(cls, options)
        if options.get("start") == "random":
            armies = [stream.shuffled(cls.army(dict(rules), side)) for side in (0, 1)]
        else:
            armies = [list(army) for army in _fixed_start(cls, rules)]
        for army in armies:
            places = [place for place, piece in enumerate(army) if piece.down]
            for place, piece in zip(places, stream.shuffled([army[place] for place in places]), strict=True):
                army[place] = piece
        return _stacks(armies)

    @classmethod
    def army(cls, options: Mapping[str, str], side: int) -> Army:
        # It is a short deck, or half of a whole deck with cards of all four suits.
        if not cls.plays_with_groups(options):
            return [Piece(card, owner=side) for card in (PLAIN_DECK, ZERO_DECK)[side][: 4 * len(SUITS)]]
        deck = options.get("deck", "1")
        return [
            Piece(card, owner=side)
            for card in (PLAIN_DECK if deck == "1" else ZERO_DECK)
            if ((card.suit in _ODD_SUITS[deck]) == (card.value % 2 == 1)) == (side == 0)
        ]

    @classmethod
    def plays_with_groups(cls, options: Mapping[str, str]) -> bool:
        return False

    @classmethod
    def starts_on_own_suit(cls, options: Mapping[str, str]) -> bool:
        return options.get("range") == "any"


def _start_rules(game: type[Duel], options: Mapping[str, str]) -> _Rules:
    """One start serves several options: it is made for the values that allow the most captures."""
    rules = {o.name: options.get(o.name, o.default) if o.is_rule else o.default for o in game.OPTIONS}
    rules |= {name: value for name, value in _MOST_CAPTURES.items() if name in rules}
    if rules.get("decoys") in ("either", "both"):
        rules["decoys"] = "yes"
    return tuple(rules.items())


def _cell(side: int, place: int) -> Cell:
    return _LAST_CELL - place if side else place


def _stacks(armies: list[Army]) -> Stacks:
    return {
        _cell(side, place): (piece,) for side, army in enumerate(armies) for place, piece in enumerate(army)
    }


@lru_cache(maxsize=64)
def _fixed_start(game: type[ArmyGame], rules: _Rules) -> list[Army]:
    options = dict(rules)
    suits, own_suit = options.get("suits", DEFAULT_SUITS), game.starts_on_own_suit(options)
    armies = [_by_suit(game.army(options, side), side, suits, own_suit) for side in (0, 1)]
    return (
        _without_captures(game, options, armies, keep_suits="suits" in options)
        if game.STARTS_IN_PEACE
        else armies
    )


def _by_suit(army: Army, side: int, suits: str, own_suit: bool) -> Army:
    """Each suit's cards from the lowest up, so that the king is on the back rank."""
    left, arranged = list(army), []
    for place in range(len(army)):
        suit = cell_suit(suits, _cell(side, place))
        wanted = suit if own_suit else _NEXT_SUIT[suit]
        piece = next((piece for piece in left if piece.card and piece.card.suit == wanted), None)
        if piece is None or (piece.down and place >= SIDE):
            raise OptionError(say("duels.no_start"))
        left.remove(piece)
        arranged.append(piece)
    return arranged


def _captures(game: type[Duel], options: Mapping[str, str], armies: list[Army]) -> int:
    """How many moves of either side would remove a card."""
    start = game.from_stacks(SIDE, SIDE, _stacks(armies), {}, options)
    turns = (replace(start, mover=side) for side in (0, 1))
    return sum(position.play(move).quiet == 0 for position in turns for move in position.legal_moves())


def _without_captures(
    game: type[Duel], options: Mapping[str, str], armies: list[Army], keep_suits: bool
) -> list[Army]:
    """Swap cards until neither side can capture: alike on both sides if that is enough, else on one.

    Where no such start exists (game 1 with deck=2, range=any and decoys), this has the fewest captures found.
    """
    stream, captures = Stream(0), _captures(game, options, armies)
    for attempt in range(_ALL_SWAPS):
        if not captures:
            return armies
        one, other = stream.below(2 * SIDE), stream.below(2 * SIDE)
        sides = (0, 1) if attempt < _ALIKE_SWAPS else (stream.below(2),)
        swapped = [list(army) for army in armies]
        for side in sides:
            swapped[side][one], swapped[side][other] = armies[side][other], armies[side][one]
        pairs = [(armies[side][one], armies[side][other]) for side in sides]
        if keep_suits and any(a.card and b.card and a.card.suit != b.card.suit for a, b in pairs):
            continue
        if any(piece.down for army in swapped for piece in army[SIDE:]):
            continue
        if (now := _captures(game, options, swapped)) <= captures:
            armies, captures = swapped, now
    return armies


class KingGame(ArmyGame):
    """A face-down card is a king. With `decoys=yes` it is the true one if it is `king_of` its side."""

    @property
    def decoys(self) -> str:
        return self.rules.get("decoys", "no")

    @classmethod
    def king_under(cls, options: Mapping[str, str], side: int) -> Card:
        # This is the card that the side turns face down.
        return Card(1, "RB"[side], zero=options.get("deck") == "2")

    @classmethod
    def army(cls, options: Mapping[str, str], side: int) -> Army:
        king, decoys = cls.king_under(options, side), options.get("decoys", "no") != "no"
        return [
            piece._replace(down=bool(piece.card and piece.card.value == 1) if decoys else piece.card == king)
            for piece in super().army(options, side)
        ]

    def may_be_decoy(self, side: int) -> bool:
        return self.decoys == "yes" and (len(self.face_down(side)) > 1 or not self.has_king(side))

    def king_of(self, side: int) -> Card:
        return self.king_under(self.rules, side)

    def face_down(self, side: int) -> list[Piece]:
        return [stack[0] for stack in self.board if stack and stack[0].down and stack[0].owner == side]

    def has_king(self, side: int) -> bool:
        pieces = self.face_down(side)
        if self.decoys == "yes":
            return any(piece.card is None or piece.card.face == self.king_of(side).face for piece in pieces)
        return len(pieces) >= (2 if self.decoys == "either" else 1)

    def check(self) -> None:
        for cell, stack in self.stacks.items():
            if len(stack) > 1 and any(piece.down for piece in stack):
                raise PositionError(say("duels.king_in_stack"), cell)
        for side in (0, 1):
            pieces = self.face_down(side)
            if len(pieces) > (1 if self.decoys == "no" else 2):
                last = [cell for cell in self.cells_of(side) if self.board[cell][0].down][-1]
                raise PositionError(say("duels.many_kings", side=side), last)
            if self.decoys == "yes" and len({piece.card is None for piece in pieces}) > 1:
                raise PositionError(say("duels.half_known", side=side), "decoys")
        if not self.has_king(0) and not self.has_king(1):
            key = "duels.two_kings" if self.decoys == "either" else "duels.no_king"
            raise PositionError(say(key, card=self.king_of(0)))

    def reach(self) -> int:
        return SIDE if self.rules["range"] == "any" else 1

    def decided(self) -> tuple[int, ...] | None:
        alive = tuple(filter(self.has_king, (0, 1)))
        return None if len(alive) == 2 else alive

    def _board_as_seen(self) -> Board:
        """Until one of them is captured, not even their owner knows a king from its decoy."""
        if self.decoys == "no":
            return self.board
        pairs = [side for side in (0, 1) if len(self.face_down(side)) == 2]
        return tuple(
            (stack[0]._replace(card=None),) if stack and stack[0].down and stack[0].owner in pairs else stack
            for stack in self.board
        )
