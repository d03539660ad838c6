"""From a pairing of lifters and cards to whole turns, played by the referee."""

from collections.abc import Mapping

from puzzles.board import Cell
from puzzles.cards import Card
from puzzles.games.game52.referee import Lift, Move52, Position52


def winning_turns(position: Position52, lifted_by: Mapping[Cell, Cell]) -> tuple[Move52, ...] | None:
    """The turns in which each lifter lifts its card, if they win."""

    def place(now: Position52, card: Card, played: bool) -> Cell | None:
        # Lifting is compulsory, so a light cell takes a card that lifts only if the pairing gives it work.
        light, lifts = now.homes.light[card.face], played or now.rules.chain == "yes"
        return max(now.places_for(card), key=lambda cell: (cell == light) == (lifts == (light in lifted_by)))

    moves = []
    while playable := position.playable_cards():
        target = landed = place(position, playable[0], True)
        during = position.with_card(playable[0], target)
        lifts: list[Lift] = []
        while landed is not None and (liftable := during.liftable(landed, len(lifts))):
            if (source := lifted_by.get(landed, -1)) not in liftable:
                return None
            landed = place(during, liftable[source], False)
            during = during.with_card(liftable[source], landed, source)
            lifts.append(Lift(source, landed))
        moves.append(Move52(playable[0], target, tuple(lifts)))
        position = position.play(moves[-1])
    return tuple(moves) if position.is_solved else None
