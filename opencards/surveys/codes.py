"""A file of codes as the deals of a survey."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import IO

from opencards.inputs import NumberedLine, code_blocks, name_of, naming
from opencards.surveys.plan import Case
from puzzles.errors import InputError, NotationError, OptionError
from puzzles.language import say
from puzzles.notation import parse_line
from puzzles.position import GameName


class CodeFile:
    """Every line is checked first, so that a bad one cannot end the survey hours later.

    The codes are copied to `copy`, because a pipe can be read only once and a file may change meanwhile.
    """

    def __init__(self, path: str | Path, game: GameName | None, cases: Sequence[Case], copy: IO[str]) -> None:
        self.name = Path(name_of(path)).name
        self.count = 0
        self._copy = copy
        digest = hashlib.sha256()
        with naming(path):
            for number, entry in chain.from_iterable(code_blocks(path)):
                with naming(path, number):
                    code = _checked(entry, game, cases)
                copy.write(text := f"{number} {code}\n")
                digest.update(text.encode())
                self.count += 1
            if not self.count:
                raise NotationError(say("surveys.no_codes"))
        self.digest = digest.hexdigest()

    def lines(self) -> Iterator[NumberedLine]:
        self._copy.seek(0)
        for text in self._copy:
            number, _, code = text.partition(" ")
            yield int(number), code.rstrip()


def _checked(entry: str | InputError, game: GameName | None, cases: Sequence[Case]) -> str:
    if isinstance(entry, InputError):
        raise entry
    for case in cases:
        position = parse_line(entry, case.rules)
        if not position.is_open_solitaire:
            raise OptionError(say("surveys.not_open"))
        if game not in (None, position.game):
            raise OptionError(say("surveys.other_game", game=game, other=position.game))
    return entry
