"""Users' own games: loading them from a file, a module or an installed package, and into a worker."""

import os
import re
import sys
import traceback
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from types import ModuleType

from puzzles.errors import InputError, OptionError
from puzzles.games.registry import EVERY_KIND, register
from puzzles.language import say
from puzzles.position import GameName, Position

ENTRY_POINTS = "opencards.games"
OWN_FUNCTIONS: list[object] = []  # the players and features that users have registered

_FROM_FILE = "opencards_rules_"  # This starts the name of a module that was loaded by its path.
_FRAME = re.compile(r'^ *File "(.+)", line (\d+)', re.MULTILINE)


def own_games() -> list[type[Position]]:
    """The games that users have registered."""
    return [kind for kind in EVERY_KIND if not kind.__module__.startswith("puzzles.games.")]


def load_rules(source: str) -> None:
    """Run a Python file, or import a module, that registers games, players or features."""
    before = [*own_games(), *OWN_FUNCTIONS]
    with reporting_faults_in(source):
        module = module_at(source)
    has_run_before = any(value is each for value in vars(module).values() for each in before)
    if [*own_games(), *OWN_FUNCTIONS] == before and not has_run_before:
        raise OptionError(say("calls.rules.no_game"), source=source)


def module_at(source: str) -> ModuleType:
    """The module with this name, or the one in this file, which runs only once."""
    if not source.endswith(".py") and all(map(str.isidentifier, source.split("."))):
        if source in ("puzzles", "solver", "generators"):
            raise OptionError(say("calls.rules.our_name", name=source))
        return import_module(source)
    path = Path(source).resolve()
    name = f"{_FROM_FILE}{zlib.crc32(os.fsencode(path)):08x}"
    if name not in sys.modules:
        sys.modules[name] = module = ModuleType(name)
        module.__file__ = str(path)
        try:
            exec(compile(path.read_bytes(), path, "exec"), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


@contextmanager
def reporting_faults_in(source: str) -> Iterator[None]:
    """Turn any error in the block into an `OptionError` that names the user's file and line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        ending = str(Path(source).resolve()) if source.endswith(".py") else source.replace(".", os.sep)
        raise fault_in(error, [ending]) or OptionError(cause_of(error), source=source) from error


def fault_in_own_game(error: BaseException) -> InputError | None:
    """The error with its file and line, if it came from a user's rules."""
    return fault_in(error, [file for kind in own_games() if (file := _file_of(kind))])


def path_of(module: str | None) -> str | None:
    """The file of a module that was loaded by its path."""
    return sys.modules[module].__file__ if module in sys.modules and module.startswith(_FROM_FILE) else None


def _file_of(kind: type) -> str | None:
    return getattr(sys.modules.get(kind.__module__), "__file__", None)


def fault_in(error: BaseException, files: list[str]) -> InputError | None:
    # The traceback is searched as text, because that is all that comes back from a worker.
    """The error with the last line of these files that its traceback passes through, if there is one."""
    for file, line in reversed(_FRAME.findall("".join(traceback.format_exception(error)))):
        if any(each in file for each in files):
            return OptionError(cause_of(error), source=file, line=int(line))
    return None


def cause_of(error: BaseException) -> str:
    if isinstance(error, InputError):
        return error.cause
    text = getattr(error, "strerror", None) or getattr(error, "msg", error)
    return say("calls.rules.raised", kind=type(error).__name__, text=str(text))


def load_installed(warn: Callable[[str], object]) -> None:
    """Load the games of installed packages, once. A broken one does not stop the other games."""
    waiting, later = _entry_points(), []
    while waiting:
        module, name = waiting.pop()
        try:
            with reporting_faults_in(module):
                loaded = import_module(module)
                # The module may be half imported, if it is what first asked for `opencards`.
                if getattr(loaded.__spec__, "_initializing", False):
                    later.append((module, name))
                elif name:
                    register(attrgetter(name)(loaded))
        except InputError as error:
            warn(say("calls.rules.not_loaded", module=module, cause=error.placed))
    waiting += later


@cache
def _entry_points() -> list[tuple[str, str | None]]:
    # `importlib.metadata` would add a third to the start of every command, so first see if it is needed.
    lists = (file for folder in sys.path for file in Path(folder).glob("*-info/entry_points.txt"))
    with suppress(OSError):
        if not any(ENTRY_POINTS.encode() in file.read_bytes() for file in lists):
            return []
    from importlib.metadata import entry_points

    return [(each.module, each.attr) for each in entry_points(group=ENTRY_POINTS)]


def whereabouts() -> list[tuple[str, str]]:
    """The file or module, and the class, of each of the users' games."""
    return [(path_of(kind.__module__) or kind.__module__, kind.__qualname__) for kind in own_games()]


def sources_of(game: GameName | None) -> set[str]:
    """The names of the files that `--rules` needs for a game. Their folders are private, and left out."""
    places = zip(own_games(), whereabouts(), strict=True)
    return {Path(source).name for kind, (source, _) in places if kind.game == game}


def load_again(places: Iterable[tuple[str, str]]) -> None:
    """Register the users' games in a new process. A class that cannot be found is an unknown game there."""
    for source, name in places:
        with suppress(ImportError, AttributeError, OSError):
            register(attrgetter(name)(module_at(source)))
