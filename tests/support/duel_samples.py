"""Positions of the games for two, and a minimax that uses the referee and no cleverness at all."""

import itertools
from dataclasses import replace

import opencards
from puzzles.cards import PLAIN_DECK, ZERO_DECK
from puzzles.games.registry import DUELS
from puzzles.pieces import Piece
from puzzles.seeds import Stream


def _every(game, **choices):
    rules = (dict(zip(choices, values, strict=True)) for values in itertools.product(*choices.values()))
    return [(game, options) for options in rules]


_YES_NO, _RANGES = ("no", "yes"), ("step", "any")
_CAPTURES = {"kings": ("peaceful", "capture"), "equal": ("any", "identical", "none"), "range": _RANGES}
EVERY_RULE_SET = [
    *_every(1, decoys=("no", "yes", "either", "both"), **_CAPTURES),
    *(
        each
        for each in _every(4, **_CAPTURES)
        if (each[1]["equal"], each[1]["kings"]) != ("none", "peaceful")
    ),
    *_every(18, groups=_YES_NO, range=_RANGES, overlay=("no", "covered", "both", "line")),
    *_every(48, own=_YES_NO, giveaway=_YES_NO),
    (1, {"deck": "2", "decoys": "yes", "suits": "RRYYGGBB"}),
    (18, {"deck": "2", "groups": "yes"}),
    (48, {"suits": "RYGBRYGB" * 4 + "YRBGYRBG" * 4}),
]


def name_of(rule_set):
    game, options = rule_set
    return "-".join([str(game), *(value[:8] for value in options.values())])


def position_of(game, cards, **options):
    """A position from pairs of a cell and what lies on it."""
    words = cards.split()
    on = dict(zip(words[::2], words[1::2], strict=True))
    rows = ("".join(on.get(f"{file}{rank}", ".") for file in "abcdefgh") for rank in range(8, 0, -1))
    return opencards.parse(f"{game}:{'/'.join(rows)}", **options)


def played(game, options, seed, turns):
    """The position after so many random turns from a shuffled start, or the last before the end."""
    position, stream = opencards.deal(game, seed, start="random", **options), Stream(seed)
    for _ in range(turns):
        moves = list(position.legal_moves())
        after = position.play(moves[stream.below(len(moves))])
        if after.outcome != "playing":
            break
        position = after
    return position


def huddle(game, options, seed, cards=3, side=4):
    """A few cards a side in one corner, where they soon meet."""
    stream, kind = Stream(seed), DUELS[game]
    cells = stream.shuffled([8 * rank + file for rank in range(side) for file in range(side)])
    start = opencards.deal(game, seed, start="random", **options)
    stacks = {}
    for owner, deck in enumerate((PLAIN_DECK, ZERO_DECK)):
        kings = [] if game == 48 else start.face_down(owner)
        army = [Piece(card, False, owner) for card in stream.shuffled(deck[4:16])[:cards]]
        stacks |= {cells.pop(): (piece,) for piece in kings + army}
    return kind.from_stacks(8, 8, stacks, {}, start.options | {"turn": str(1 + seed % 2)})


def shuffled_about(position, seed, turns):
    """The position after quiet moves that are mostly taken back, so that repetitions loom."""
    stream, last = Stream(seed), [None, None]
    for _ in range(turns):
        quiet = [move for move in position.legal_moves() if position.play(move).quiet]
        quiet = [move for move in quiet if position.play(move).outcome == "playing"]
        if not quiet:
            break
        back = last[position.mover]
        move = back if back in quiet else quiet[stream.below(len(quiet))]
        last[position.mover] = move._replace(source=move.target, target=move.source)
        position = position.play(move)
    return position


def swapped_decoys(position):
    board = list(position.board)
    for side in (0, 1):
        pair = [cell for cell in position.cells_of(side) if board[cell][0].down]
        if len(pair) == 2:
            board[pair[0]], board[pair[1]] = board[pair[1]], board[pair[0]]
    return replace(position, board=tuple(board))


def wins(position, side, plies):
    if position.outcome != "playing" or plies == 0:
        return position.winners == (side,)
    replies = (wins(position.play(move), side, plies - 1) for move in position.legal_moves())
    return any(replies) if position.mover == side else all(replies)


def best_lead(position, side, plies):
    if position.outcome != "playing" or plies == 0:
        ahead = position.scores[side] - position.scores[1 - side]
        return -ahead if position.rules["giveaway"] == "yes" else ahead
    leads = [best_lead(position.play(move), side, plies - 1) for move in position.legal_moves()]
    return max(leads) if position.mover == side else min(leads)
