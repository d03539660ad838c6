"""What the back end asks about a position with its stock unseen. Cards that its stock names stay in place."""

from collections.abc import Sequence
from dataclasses import replace

from puzzles.errors import OptionError
from puzzles.games.game52.closed import Closed52, ClosedMove52
from puzzles.games.game52.referee import Position52
from puzzles.language import say
from puzzles.seeds import Stream
from solver.analysis.blind import BlindChance, Rate
from solver.engines.portfolio import ask
from solver.games.game52.blind.workspace import Blind52, undrawn
from solver.games.game52.closed.records import as_closed, waiting_cards
from solver.limits import WORK_PER_SECOND, Limits
from solver.players.blind import Chances

_WORK_PER_SET = 16_000  # a count takes about this for each subset of the astray cards
_LOOK_AHEAD = 3  # steps after a move: its landing, and the next turn
_PROOF_WORK = 100_000_000
_GAMES = 200_000
_ORDERS = 5_000
_WORK_PER_ORDER = 10_000_000


def blind_chance(position: Position52 | Closed52, limits: Limits) -> BlindChance:
    """A stock that is written in full says only which cards are in it."""
    seen = as_closed(position)
    if seen.face != "stock":
        raise OptionError(say("blind.only_52"))
    seen = seen if seen.has_unknown_cards else _unnamed(seen)
    workspace = Blind52.reused(seen)
    if counted := workspace.chances([seen], _worth_spending(seen, limits.share(0.8))):
        return BlindChance(counted[0], states=workspace.nodes)
    player = Rate(*workspace.play(seen, _GAMES, 0, limits.share(0.5)))
    return BlindChance(None, player=player, all_seeing=_all_seeing(seen, limits))


def chances_after(position: Closed52, moves: Sequence[ClosedMove52], limits: Limits) -> Chances | None:
    workspace, after = Blind52.reused(position), list(map(position.play, moves))
    if counted := workspace.chances(after, _worth_spending(position, limits.share(0.9))):
        return Chances(counted, exact=True)
    guessed = workspace.chances(after, limits, _LOOK_AHEAD)
    return Chances(guessed, exact=False) if guessed else None


def is_lost_in_any_order(position: Closed52, limits: Limits) -> bool:
    """False may mean that it gave up. Names are left out at first, as they keep many states apart."""
    return any(
        Blind52.reused(each).chances([each], limits.share(work=_PROOF_WORK), any_win=True) == [0]
        for each in dict.fromkeys([_unnamed(position), position])
    )


def _unnamed(position: Closed52) -> Closed52:
    return replace(position, stock=(None,) * len(position.stock))


def _worth_spending(position: Closed52, limits: Limits) -> Limits:
    """A position that is far too large is counted soon, because it is all but decided, or not at all."""
    allowed = int(min(limits.work, limits.remaining * WORK_PER_SECOND))
    is_in_reach = _WORK_PER_SET << len(waiting_cards(position)) <= allowed
    return limits if is_in_reach else limits.share(work=allowed // 50)


def _all_seeing(position: Closed52, limits: Limits) -> Rate:
    named = {card.face for card in position.stock if card}
    cards, stream = [card for card in undrawn(position) if card.face not in named], Stream(0)
    verdicts: list[str] = []
    while len(verdicts) < _ORDERS and limits.remaining:
        order = stream.shuffled(cards)
        known = replace(position, stock=tuple(card or order.pop() for card in position.stock))
        verdicts.append(ask("dfs", known, limits.share(work=_WORK_PER_ORDER)).verdict)
    return Rate(verdicts.count("solvable"), len(verdicts), verdicts.count("unknown"))
