"""What the closed games share: any number of players, each with a pile."""

from collections.abc import Mapping, Sequence

from puzzles.board import Cell, parse_cell
from puzzles.cards import Card
from puzzles.errors import PositionError
from puzzles.options import per_player
from puzzles.pieces import Pile, Stacks, spell_stack
from puzzles.words import counted

Holdings = tuple[tuple[Card, ...], ...]  # by player, each sorted


def read_seats(name: str, piles: Mapping[str, Pile], options: Mapping[str, str]) -> tuple[Holdings, int]:
    """Each player's pile of this name, and whose turn it is."""
    players, turn = int(options.get("players", 1)), int(options.get("turn", 1))
    if turn > players:
        raise PositionError(
            f"it cannot be the turn of player {turn} in a game of {counted(players, 'player')}", "turn"
        )
    for player, key in enumerate(per_player(name)):
        if None in piles.get(key, ()):
            raise PositionError(f"every card in '{key}' has been seen, so none can be unknown", key)
        if piles.get(key) and player >= players:
            raise PositionError(f"'{key}' needs 'players' to be at least {player + 1}", key)
    return tuple(
        tuple(sorted(filter(None, piles.get(key, ())))) for key in per_player(name)[:players]
    ), turn - 1


def named_piles(name: str, holdings: Holdings) -> dict[str, Pile]:
    return {key: cards for key, cards in zip(per_player(name), holdings, strict=False) if cards}


def with_holding(holdings: Holdings, player: int, cards: Sequence[Card]) -> Holdings:
    return (*holdings[:player], tuple(sorted(cards)), *holdings[player + 1 :])


def read_turned(stacks: Stacks, options: Mapping[str, str]) -> Cell | None:
    if not options.get("turned"):
        return None
    cell = parse_cell(options["turned"])
    if cell not in stacks or stacks[cell][0].down:
        raise PositionError(f"'turned' is {options['turned']}, but no face-up card lies there", "turned")
    return cell


def face_down_cards(stacks: Stacks) -> dict[Cell, Card | None]:
    for cell, stack in stacks.items():
        if len(stack) > 1 or stack[0].owner is not None:
            raise PositionError(
                f"only the games for two have owners and stacks, as in {spell_stack(stack)}", cell
            )
    return {cell: stack[0].card for cell, stack in sorted(stacks.items()) if stack[0].down}


def leaders(scores: Sequence[int]) -> tuple[int, ...]:
    """Those with the highest score; nobody if all are level."""
    return (
        ()
        if min(scores) == max(scores)
        else tuple(p for p, score in enumerate(scores) if score == max(scores))
    )
