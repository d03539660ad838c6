"""The start positions of the games for two. They are part of the rules, so they may never change."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from puzzles.board import SIDE, Cell
from puzzles.cards import PLAIN_DECK, SUITS, ZERO_DECK, Card
from puzzles.errors import OptionError
from puzzles.games.duel import Duel
from puzzles.games.kings import KingGame
from puzzles.pieces import Piece
from puzzles.seeds import Stream
from puzzles.suits import DEFAULT_SUITS, cell_suit

Army = list[Piece]  # the back rank and then the front rank, each from the side's own left

_LAST_CELL = SIDE * SIDE - 1
# By deck, the suits of which the army with the red 1 has the odd values.
_ODD_SUITS = {"1": "RG", "2": "RY"}
_NEXT_SUIT = dict(zip("RYGB", "YRBG", strict=True))
_MOST_CAPTURES = {"equal": "any", "kings": "capture", "overlay": "both"}
_ALIKE_SWAPS, _ALL_SWAPS = 400, 2000


def start_position(game: type[Duel], options: Mapping[str, str], stream: Stream, shuffled: bool) -> Duel:
    """`stream` shuffles the armies if they are to be `shuffled`, and hides each king among its decoys."""
    rules = _start_rules(game, options)
    if shuffled:
        armies = [stream.shuffled(army) for army in _armies(game, rules)]
    else:
        armies = [list(army) for army in _fixed_start(game, rules)]
    for army in armies:
        places = [place for place, piece in enumerate(army) if piece.down]
        for place, piece in zip(places, stream.shuffled([army[place] for place in places]), strict=True):
            army[place] = piece
    return _position(game, options, armies)


_Rules = tuple[tuple[str, str], ...]


def _start_rules(game: type[Duel], options: Mapping[str, str]) -> _Rules:
    """One start serves several options: it is made for the values that allow the most captures."""
    rules = {o.name: options.get(o.name, o.default) if o.is_rule else o.default for o in game.OPTIONS}
    rules |= {name: value for name, value in _MOST_CAPTURES.items() if name in rules}
    if rules.get("decoys") == "either":
        rules["decoys"] = "yes"
    return tuple(rules.items())


def _cell(side: int, place: int) -> Cell:
    return _LAST_CELL - place if side else place


def _position(game: type[Duel], options: Mapping[str, str], armies: list[Army]) -> Duel:
    stacks = {
        _cell(side, place): (piece,) for side, army in enumerate(armies) for place, piece in enumerate(army)
    }
    return game.from_stacks(SIDE, SIDE, stacks, {}, options)


def _armies(game: type[Duel], rules: _Rules) -> list[Army]:
    options = dict(rules)
    armies = []
    for side in (0, 1):
        if game.game == 1 or options.get("groups") == "yes":
            deck = options.get("deck", "1")
            cards = [
                card
                for card in (PLAIN_DECK if deck == "1" else ZERO_DECK)
                if ((card.suit in _ODD_SUITS[deck]) == (card.value % 2 == 1)) == (side == 0)
            ]
        else:
            cards = list((PLAIN_DECK, ZERO_DECK)[side][: 4 * len(SUITS)])
        armies.append([Piece(card, _is_face_down(game, options, side, card), side) for card in cards])
    return armies


def _is_face_down(game: type[Duel], options: Mapping[str, str], side: int, card: Card) -> bool:
    if not issubclass(game, KingGame):
        return False
    return card.value == 1 if options.get("decoys", "no") != "no" else card == game.king_under(options, side)


@lru_cache(maxsize=64)
def _fixed_start(game: type[Duel], rules: _Rules) -> list[Army]:
    options = dict(rules)
    # Game 18 has no use for the cells' suits, and on cells of their own suit its cards could always capture.
    own_suit = game.game == 48 or (options["range"] == "any" and game.game != 18)
    suits = options.get("suits", DEFAULT_SUITS)
    armies = [_by_suit(army, side, suits, own_suit) for side, army in enumerate(_armies(game, rules))]
    if game.game == 48:
        return armies  # cards of one suit face each other on every file, so no start is peaceful
    return _made_peaceful(game, options, armies, keep_suits=game.game != 18)


def _by_suit(army: Army, side: int, suits: str, own_suit: bool) -> Army:
    """Each suit's cards from the lowest up, so that the king is on the back rank."""
    left, arranged = list(army), []
    for place in range(len(army)):
        suit = cell_suit(suits, _cell(side, place))
        wanted = suit if own_suit else _NEXT_SUIT[suit]
        piece = next((piece for piece in left if piece.card and piece.card.suit == wanted), None)
        if piece is None or (piece.down and place >= SIDE):
            raise OptionError("these suits allow no fixed start: use start=random")
        left.remove(piece)
        arranged.append(piece)
    return arranged


def _captures(game: type[Duel], options: Mapping[str, str], armies: list[Army]) -> int:
    """How many moves of either side would remove a card."""
    start = _position(game, options, armies)
    turns = (replace(start, mover=side) for side in (0, 1))
    return sum(position.play(move).quiet == 0 for position in turns for move in position.legal_moves())


def _made_peaceful(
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
