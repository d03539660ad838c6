"""The prompt of `play` at a real table, where each unknown card is typed as it comes up."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from itertools import count, islice
from pathlib import Path
from typing import Any

from opencards.play.game_record import HUMAN, Game
from opencards.play.terminal import PlayPrompt
from puzzles.board import CELL_NAMES, SIDE
from puzzles.cards import SUITS, Card
from puzzles.errors import InputError, NotationError, OptionError, PositionError, quoted
from puzzles.faces import is_ordinary
from puzzles.games.unknown_cards import cards_by_spot, spot_in_words, with_cards
from puzzles.language import say, translated
from puzzles.notation import parse_cards
from puzzles.notation.ordinary import has_ordinary_cards
from puzzles.position import Position, Spot
from solver.advice.best_move import advised_turn

_MOST_OFFERED = 8  # The moves are listed unasked if there are no more than this.


class TablePrompt(PlayPrompt):
    """It asks for cards and takes corrections. Typing a deal again is no small thing, so it always saves."""

    _has_told_faces = False
    _own_file: str | None = None  # the one that was begun unasked
    has_typed_layout = False  # Else there is nothing to save before the first card.

    @property
    def text(self) -> str:
        if (spot := self.game.needed()) is None:
            return super().text
        return translated(
            say("table.ask_stock" if isinstance(spot, int) else "table.ask_cell", spot=spot), self.lang
        )

    def help(self) -> None:
        self.tell(say("table.help"))

    def _can_move(self) -> bool:
        return super()._can_move() and self.game.needed() is None

    def _make(self, move: Any) -> bool:
        game = self.game
        if game.position.needed(move) is None:
            return super()._make(move)
        game.begin(move)
        self.keep()
        todo, seat = game.position.view().instructions(move), game.seat(game.position.turn)
        self.tell(todo if game.mover == HUMAN else say("words.placed", place=[seat], cause=todo))
        return False

    def _hint(self, level: str) -> None:
        if level:
            super()._hint(level)
            return
        seen = self.game.position.view()
        move, outlook = advised_turn(seen)
        if move is not None:
            self.tell(say("playing.best", move=seen.instructions(move)))
        for line in outlook:
            self.tell(line)

    def advance(self, notes: Iterable[str] = ()) -> None:
        super().advance(notes)
        if self.game.ordinary and not is_ordinary() and not self._has_told_faces:
            self.tell(say("table.faces"))
            self._has_told_faces = True
        if self.game.needed() and self.game.position.outcome != "playing":
            self.tell(say("table.turn_the_rest"))
        self._offer_moves()

    def _offer_moves(self) -> None:
        moves = list(islice(self.game.position.whole_turns(), _MOST_OFFERED + 1))
        if self._can_move() and len(moves) <= _MOST_OFFERED:
            self._list(moves)
            self.tell(say("table.only_move" if len(moves) == 1 else "table.pick"))

    def _file(self) -> str | None:
        if not self.path and (self.game.named or self.game.moves or self.has_typed_layout):
            self.path = self._own_file = _new_file()
            self.tell(say("table.saving", path=self.path, command=self._resume_command(self.path)))
        return self.path

    def _run(self, word: str, rest: str) -> None:
        if word.lower() in ("fix", "correct"):
            self._fix(rest)
        elif word.lower() == "cards":
            self._list_cards()
        elif (spot := self.game.needed()) is not None and word.lower() not in self.COMMANDS:
            self._name(spot, f"{word} {rest}".strip())
        else:
            super()._run(word, rest)

    def _restart(self) -> None:
        if self.path == self._own_file and self.game.moves:
            self.path = None  # The game so far stays in its file, for a review.
        super()._restart()

    def _card_in(self, text: str) -> Card:
        if text.lower() in CELL_NAMES:  # g3 could be the green 3, but is more likely a move typed too soon.
            raise NotationError(say("table.cell_for_card", text=quoted(text)))
        return self.game.read_card(text)

    def _name(self, spot: Spot, text: str) -> None:
        game = self.game
        if text.lower() in ("", "best", "moves") or text.split()[0].lower() in CELL_NAMES:
            raise OptionError(say("table.card_first"))
        made = len(game.moves)
        try:
            game.name(spot, text)
        except PositionError as error:
            self.tell(say("table.refused_card", cause=error.message))
            return
        if len(game.moves) > made:
            self.tell(game.step(made))
        if isinstance(spot, int) and game.mover == HUMAN:
            self.keep()
            self._tell_if_lost()
            self._offer_moves()
        else:
            self.advance()

    def _meant(self, line: str) -> list[Any]:
        try:
            return super()._meant(line)
        except InputError:
            with suppress(NotationError):
                card = self._card_in(line)
                raise OptionError(say("table.no_card_due", card=card)) from None
            raise

    def _fix(self, text: str) -> None:
        game, words = self.game, text.replace("->", " ").split()
        if len(words) not in (1, 2) or (len(words) == 1 and not game.named):
            raise OptionError(say("table.how_to_fix"))
        spot, card = self._spot_of(words[0]) if words[1:] else game.named[-1], self._card_in(words[-1])
        if game.card_at(spot) is None:
            raise OptionError(say("table.not_named", spot=spot_in_words(spot)))
        self.advance(game.name(spot, card))

    def _spot_of(self, word: str) -> Spot:
        """A cell, a place in the stock, or the card that was given there."""
        if word.lower() in CELL_NAMES or (word.isdecimal() and len(word) < 4):
            return int(word) if word.isdecimal() else word.lower()
        card, dealt = self.game.read_card(word), cards_by_spot(self.game.start)
        spots = [spot for spot, each in dealt.items() if each and each.face == card.face]
        spots = [spot for spot in spots if spot in self.game.named] or spots
        if len(spots) != 1:
            raise OptionError(say("table.which" if spots else "table.never_named", card=card, spots=spots))
        return spots[0]

    def _list_cards(self) -> None:
        game, dealt = self.game, cards_by_spot(self.game.start)
        if game.named:
            self.tell(say("table.named", cards=[f"{spot}={dealt[spot]}" for spot in game.named]))
        # One spot of each kind will do, because all those of a kind are dealt from the same cards.
        for spot in {type(spot): spot for spot, card in dealt.items() if card is None}.values():
            cards = sorted(game.unseen(spot), key=lambda card: (SUITS.index(card.suit), card.value))
            self.tell(
                say("table.unseen_stock" if isinstance(spot, int) else "table.unseen_board", cards=cards)
            )


def _new_file() -> str:
    """It is created here, so it is nobody else's. The home folder serves if this one is read-only."""
    folder = Path() if os.access(".", os.W_OK) else Path.home()
    for number in count(1):
        path = folder / f"game-{date.today()}{f'-{number}' * (number > 1)}.json"
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            break
    return str(path)


def ask_for_layout(
    dealt: Position, ask: Callable[[str], str | None], tell: Callable[[str], None]
) -> Game | None:
    """A game like `dealt`, with its face-up cards typed a rank at a time and the rest unknown."""
    showing = dealt.grid.cards()
    ranks = [
        [CELL_NAMES[cell] for cell in showing if cell // SIDE == rank]
        for rank in sorted({cell // SIDE for cell in showing}, reverse=True)
    ]
    lines: list[str] = []
    typed: list[dict[Spot, Card]] = []
    if ranks:
        tell(say("table.type_layout"))
    while len(typed) < len(ranks):
        cells = ranks[len(typed)]
        if (line := ask(say("table.ask_rank", cells=cells))) is None:
            return None
        if line.strip().lower() == "undo":
            lines, typed = lines[:-1], typed[:-1]
            continue
        try:
            cards = parse_cards(line, ordinary=has_ordinary_cards("\n".join(lines)))
            _check_rank(cells, cards, typed, dealt)
        except InputError as error:
            tell(say("table.refused_rank", cause=error.message))
        else:
            lines, typed = [*lines, line], [*typed, dict(zip(cells, cards, strict=True))]
    known = {cell: card for rank in typed for cell, card in rank.items()}
    start = with_cards(dealt, {spot: known.get(spot) for spot in cards_by_spot(dealt)})
    return Game(start, (HUMAN,) * start.players, ordinary=has_ordinary_cards("\n".join(lines)))


def _check_rank(cells: list[str], cards: list[Card], typed: list[dict[Spot, Card]], dealt: Position) -> None:
    if len(cards) != len(cells):
        raise NotationError(say("table.rank_count", needed=len(cells), count=len(cards)))
    places = {card.face: cell for rank in typed for cell, card in rank.items()}
    deck = {card.face for card in dealt.grid.cards().values()}
    for cell, card in zip(cells, cards, strict=True):
        if card.face not in deck:
            raise PositionError(say("playing.seen", card=card))
        if places.setdefault(card.face, cell) != cell:
            raise PositionError(
                say("playing.seen_there", card=card, spots=[spot_in_words(places[card.face])])
            )
