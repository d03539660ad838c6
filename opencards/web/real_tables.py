"""A table where the cards are real, so that the player names each as it comes up."""

from opencards.play.game_record import Game
from opencards.play.reviews import review
from opencards.web.settings import SOLVE_MEGABYTES
from puzzles.errors import OptionError
from puzzles.games.unknown_cards import cards_by_spot, spot_in_words, with_cards
from puzzles.language import as_message, say
from puzzles.position import Json, Position, Spot


def undealt(position: Position) -> Position:
    """The position with every card unknown. A layout that shows has to be given as a position."""
    if position.grid.cards() or not position.IS_CLOSED:
        raise OptionError(say("tables.real_layout"))
    return with_cards(position, dict.fromkeys(cards_by_spot(position)))


def cards_of(game: Game) -> Json:
    """Which card is needed, what it can be, and the cards that can be corrected."""
    spot, waiting = game.needed(), game.waiting
    todo = None if waiting is None else game.position.view().instructions(waiting)
    return {
        "needed": spot,
        "unseen": [str(card._replace(zero=False)) for card in (game.unseen(spot) if spot else ())],
        "waiting": todo and as_message(todo).to_json(),
        "dealt": {spot: card and str(card) for spot, card in cards_by_spot(game.start).items()},
        "named": list(game.named),
    }


def name_card(game: Game, spot: Spot, card: str) -> Json:
    _check_real(game)
    if spot != game.needed() and game.card_at(spot) is None:
        raise OptionError(say("table.not_named", spot=spot_in_words(spot)))
    return {"told": [as_message(line).to_json() for line in game.name(spot, card)]}


def reviewed(game: Game, seconds: float) -> Json:
    _check_real(game)
    found = review(game, time_limit=seconds, memory_limit=SOLVE_MEGABYTES)
    return {"told": [line.to_json() for line in found.remarks()]}


def _check_real(game: Game) -> None:
    if not game.is_real:  # An answer could tell of cards that the server keeps hidden.
        raise OptionError(say("tables.real_only"))
