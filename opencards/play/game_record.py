"""A game as it was played: what `play` saves, `match` records and `replay` shows."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import Annotated, Any, Self

import msgspec

from opencards.inputs import name_of, naming, read_records
from puzzles.calls import public
from puzzles.cards import Card
from puzzles.errors import IllegalMoveError, InputError, NotationError, PositionError, RecordError, quoted
from puzzles.games.unknown_cards import cards_by_spot, spot_in_words, unseen, with_cards
from puzzles.language import say
from puzzles.notation import as_position, parse_cards, parse_code
from puzzles.notation.ordinary import has_ordinary_cards
from puzzles.position import Position, Spot
from puzzles.records import CODE, MOVES, OPTIONAL, Count, Record, value_in
from puzzles.seeds import SEEDS, Stream
from solver.players.roster import HUMAN as HUMAN
from solver.players.roster import choose_move, named_players
from solver.verification.report import Verification

KIND = "game"
# A file may hold only a plain name: FILE:NAME would run code of its choosing.
_PlayerName = Annotated[str, msgspec.Meta(pattern=r"\A\w+\Z")]


@dataclass
class Game(Record):
    """A game as it was played. `players` names who sits at each seat. `seed` fixes the bots' choices.

    A player may be given as a function, which is then known by its name.

    At a real table, `start` has unknown cards. Each is written into it as it comes up, and `named` lists
    their spots. A spot is the name of a cell, or a place in the stock of `start`, from 1.

    >>> game = opencards.Game("52:10B.10R.10Y.10G.,face=stock", ["human"])
    >>> game.needed(), [str(card) for card in game.unseen(1)]
    (1, ['1R', '1Y', '1G', '1B'])
    >>> game.name(1, "1G")
    []
    >>> game.start.code
    '52:10B.10R.10Y.10G.,stock=1Gxxxxxx,face=stock'
    """

    FORMAT = 1
    DERIVED = ("kind", "outcome", "winners", "scores")

    start: Annotated[Position, CODE]
    players: tuple[_PlayerName, ...]
    seed: Count = 0
    moves: Annotated[list[Any], MOVES] = field(default_factory=list)
    named: Annotated[tuple[Spot, ...], OPTIONAL] = ()
    ordinary: Annotated[bool, OPTIONAL] = False  # Its cards were given as ordinary ones, so C is clubs.
    waiting: Annotated[Any, MOVES, OPTIONAL] = None  # This move is made once the card that it turns is named.

    def __post_init__(self) -> None:
        self.ordinary |= isinstance(self.start, str) and has_ordinary_cards(self.start)
        self.start = as_position(self.start)
        self.players = tuple(
            each if isinstance(each, str) else named_players([each])[0] for each in self.players
        )
        if len(self.players) != self.start.players:
            raise RecordError(say("playing.seats", seats=self.start.players, count=len(self.players)))
        for spot in self.named:
            if not cards_by_spot(self.start).get(spot):
                raise RecordError(say("playing.no_card_there", spot=spot_in_words(spot)))
        self.positions = self.start.replay(self.moves)
        if self.waiting is not None and not self._must_wait(self.waiting):
            self.waiting = None

    @property
    def is_real(self) -> bool:
        """Whether it is played with real cards, which are named as they come up."""
        return self.start.IS_CLOSED and (bool(self.named) or self.start.has_unknown_cards)

    @property
    def position(self) -> Position:
        """The position after the last move."""
        return self.positions[-1]

    @property
    def mover(self) -> str:
        """The name of the player whose move it is."""
        return self.players[self.position.turn]

    def play(self, move: Any) -> None:
        """Make a move. An illegal one raises `IllegalMoveError`."""
        self.positions.append(self.position.play(move))
        self.moves.append(move)
        self.waiting = None

    def begin(self, move: Any) -> None:
        """As `play`, but a move that turns an unknown card is left `waiting` until that card is named."""
        if self._must_wait(move):
            self.waiting = move
        else:
            self.play(move)

    def _must_wait(self, move: Any) -> bool:
        return self.position.needed(move) is not None and move in self.position.legal_moves()

    def undo(self) -> None:
        """Take back the last move."""
        self.positions.pop()
        self.moves.pop()
        self.waiting = None

    def needed(self) -> Spot | None:
        """The spot of the unknown card to `name` before play goes on."""
        spot = self.position.needed(self.waiting)
        return spot + self._drawn if isinstance(spot, int) else spot

    @property
    def _drawn(self) -> int:
        return len(self.start.piles.get("stock", ())) - len(self.position.piles.get("stock", ()))

    def unseen(self, spot: Spot) -> list[Card]:
        """The cards that may be named at `spot`, one of each pair of twins."""
        return unseen(self.start, spot)

    def card_at(self, spot: Spot) -> Card | None:
        """The card that was dealt to `spot`, if it is known."""
        return cards_by_spot(self.start).get(spot)

    def read_card(self, text: str) -> Card:
        """A card in any spelling. A Latin C is clubs if this game has had other ordinary cards."""
        if len(cards := parse_cards(text, ordinary=self.ordinary)) != 1:
            raise NotationError(say("reading.unknown_card", text=quoted(text), advice=say("reading.a_card")))
        return cards[0]

    def name(self, spot: Spot, card: Card | str) -> list[str]:
        """Say which card was dealt to `spot`, or correct it. One with no unseen copy raises `PositionError`.

        A correction takes back the first move that it makes illegal and all after it, and says what it did.
        """
        is_ordinary = isinstance(card, str) and has_ordinary_cards(card)
        card = card if isinstance(card, Card) else self.read_card(card)
        dealt, waiting = cards_by_spot(self.start), self.waiting
        changes = self._changes(spot, card)
        gone = self._start_from(with_cards(self.start, changes))
        self.ordinary |= is_ordinary
        if waiting is not None and not gone:
            with suppress(IllegalMoveError):  # A correction may have made it illegal.
                self.begin(waiting)
        if dealt[spot] is None:
            self.named += (spot,)
            return []
        told: list[str] = [
            say("table.fixed", spot=spot_in_words(each), card=self.card_at(each), old=dealt[each])
            for each in changes
        ]
        return [*told, say("table.taken_back", count=gone)] if gone else told

    def _changes(self, spot: Spot, card: Card) -> dict[Spot, Card | None]:
        """Once a whole deck is known, a wrong card can only have changed places with another."""
        deck = {other: each for other, each in cards_by_spot(self.start).items() if type(other) is type(spot)}
        if spot not in deck:
            raise PositionError(say("playing.no_card_there", spot=spot_in_words(spot)))
        allowed = [each.face for each in self.unseen(spot)]
        if card.face in allowed:
            return {spot: card}
        twins = [other for other, each in deck.items() if other != spot and each and each.face == card.face]
        if None not in deck.values() and len(allowed) == len(twins) == 1:
            return {spot: card, twins[0]: deck[spot]}
        seen = list(map(spot_in_words, twins))
        raise PositionError(say("playing.seen_there" if seen else "playing.seen", card=card, spots=seen))

    @property
    def can_take_back(self) -> bool:
        """Whether a person has made a move, begun one or named a card."""
        begun = self.positions[: len(self.moves) + (self.waiting is not None)]
        return bool(self.named) or any(self.players[before.turn] == HUMAN for before in begun)

    def take_back(self) -> None:
        """Take back the card just drawn, or else a person's last move with the card that it turned.

        The computer's replies go too, or it would only make them again.
        """
        if not self.can_take_back:
            raise IllegalMoveError(say("playing.no_undo"))
        made, was_waiting, self.waiting = len(self.moves), self.waiting is not None, None
        if not was_waiting or self.mover != HUMAN:
            named = self.named
            self._take_back_one()
            while 0 < len(self.moves) < made and self.mover != HUMAN:
                if HUMAN not in self.players and self.named != named:
                    break  # A person only gives the cards, so one goes back at a time.
                self._take_back_one()

    def _take_back_one(self) -> None:
        for spot in self.named[::-1]:
            without = Game(with_cards(self.start, {spot: None}), self.players)
            without.moves = self.moves
            gone = without._start_from(without.start)
            # A card that was drawn is forgotten alone, and one that was turned goes with its move.
            if (gone == 0 and without.needed() == spot) or (gone == 1 and isinstance(spot, str)):
                self.named = tuple(each for each in self.named if each != spot)
                self._start_from(without.start)
                return
            if gone:
                break
        if not self.moves:
            raise IllegalMoveError(say("playing.no_undo"))
        self.undo()

    def restart(self) -> None:
        """Take back every move, and forget the cards that were named."""
        start = with_cards(self.start, dict.fromkeys(self.named)) if self.named else self.start
        self.moves, self.named = [], ()
        self._start_from(start)

    def _start_from(self, start: Position) -> int:
        """Play the moves again from another start, as far as they are legal, and return how many are not."""
        moves, self.start, self.moves, self.positions = self.moves, start, [], [start]
        self.waiting = None
        with suppress(IllegalMoveError):
            for move in moves:
                self.play(move)
        return len(moves) - len(self.moves)

    def computer_move(self) -> Any:
        """The move that the computer player on turn chooses. It is not yet made."""
        seed = Stream((self.seed + len(self.moves)) % SEEDS).next()
        return choose_move(self.position, self.mover, seed)

    def best_move(self) -> Any:
        """The advised move or whole turn, from only what the player can see. It is not yet made."""
        check_move_due(self)
        from solver.advice.best_move import best_move

        return best_move(self.position.view())

    def seat(self, index: int) -> str:
        return say("playing.seat", number=index + 1, name=self.players[index])

    def step(self, index: int) -> str:
        """One move in words, numbered."""
        before = self.positions[index]
        text = before.describe(self.moves[index])
        if before.players > 1:
            text = say("words.placed", place=[self.seat(before.turn)], cause=text)
        return say("results.numbered", number=index + 1, text=text)

    @property
    def standing(self) -> str:
        """How the game stands, or has ended."""
        position = self.position
        score = position.score_in_words(position.scores[0])
        if position.players > 1:
            each = reduce(
                lambda first, last: say("playing.to", first=first, last=last), map(str, position.scores)
            )
            score = say("playing.scores", name=position.score_name, scores=each)
        winners = list(map(self.seat, position.winners))
        outcome = "draw" if self.outcome == "over" and not winners else self.outcome
        return say(f"playing.standing.{outcome}", score=score, winners=winners)

    @property
    def kind(self) -> str:
        return KIND

    @property
    def outcome(self) -> str:
        """That of the position, but "playing" as long as a card is `needed`."""
        return "playing" if self.needed() else self.position.outcome

    @property
    def winners(self) -> list[Count]:
        """Their seats, counted from 1."""
        return [winner + 1 for winner in self.position.winners]

    @property
    def scores(self) -> list[int]:
        return list(self.position.scores)

    @classmethod
    def from_json(cls, data: object, **given: Any) -> Self:
        """A saved game. A solution or a puzzle is read as a game too, by its position and its moves."""
        if not isinstance(data, Mapping) or data.get("kind") == KIND:
            return super().from_json(data, **given)
        start = parse_code(value_in(data, "code", str))
        moves = value_in(data, "best_moves" if data.get("best_moves") else "moves", list[dict[str, Any]])
        return cls(start, (HUMAN,) * start.players, 0, list(map(start.parse_move, moves)))


def check_move_due(game: Game) -> None:
    if (spot := game.needed()) is not None:
        raise IllegalMoveError(say("playing.name_first", spot=spot_in_words(spot)))
    if game.outcome != "playing":
        raise IllegalMoveError(say("rules.game_over"))


@public
def read_games(path: str | Path) -> list[Game]:
    """The games of a file. A solution or a puzzle is a game too: its position and its moves.

    >>> import json, pathlib
    >>> _ = pathlib.Path("win.json").write_text(json.dumps(opencards.solve("65:3R3G3B").to_json()))
    >>> [game.standing for game in opencards.read_games("win.json")]
    ['solved']
    """
    games = []
    for line, record in read_records(path):
        with naming(path, line):
            games.append(Game.from_json(record))
    if not games:
        raise RecordError(say("playing.no_game", path=name_of(path)))
    return games


def check_game(record: Mapping[str, Any]) -> Verification:
    try:
        actual = Game.from_json(record).to_json()
    except InputError as error:
        return Verification([str(error)])
    wrong = [
        f'the moves give "{key}": {actual[key]}' for key in Game.DERIVED if record.get(key) != actual[key]
    ]
    return Verification(wrong, checked_by="replay")
