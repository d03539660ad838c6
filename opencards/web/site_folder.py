"""A site's folder, which remembers what was written to it.

Its ledger has a line for each file: the run's stamp, a digest, and the name. A line is added before its file
is written, so a run that is killed leaves no file unlisted. A file that is damaged fits no line.
"""

import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from opencards.web.page import CONFIG, INDEX
from puzzles.errors import OptionError
from puzzles.files import write_atomically
from puzzles.language import say

LEDGER = ".opencards"
_HEADING = "opencards site, format 1"
_PUZZLES = ("api/daily/[0-9]*/????-??-??.json", "api/series/[0-9]*/????-??-??.json")  # listed or not
_DRAFTS = ".*.????????.part"  # what a kill leaves of `write_atomically`


class Folder:
    def __init__(self, out: Path, stamp: str) -> None:
        self.out, self._stamp, self._ledger = out, stamp, out / LEDGER
        if out.exists() and not out.is_dir():
            raise OptionError(say("site.not_folder"), source=str(out))
        for name in (INDEX, CONFIG):
            if (out / name).exists() and not self._is_ours(name):
                raise OptionError(say("site.foreign", name=name), source=str(out))
        self._listed = set(self._read(LEDGER).decode(errors="replace").splitlines())
        self._current: dict[str, str] = {}  # the line of each file of this run

    def keep(self, name: str) -> bool:
        """Whether the file is as a run with this stamp wrote it. If so, it stays."""
        line = f"{self._stamp} {_entry(name, self._read(name))}"
        if line in self._listed:
            self._current[name] = line
        return line in self._listed

    def write(self, name: str, content: bytes) -> None:
        """A file that would not change is not touched, so that it need not be uploaded again."""
        path, line = self.out / name, f"{self._stamp} {_entry(name, content)}"
        path.parent.mkdir(parents=True, exist_ok=True)
        self._current[name] = line
        with self._ledger.open("a", encoding="utf-8") as ledger:
            ledger.write(f"\n{line}")
        if self._read(name) != content:
            write_atomically(path, content)

    def remove_the_rest(self) -> None:
        """Only what we wrote goes: days outside the run, another series, a feed that is no longer wanted."""
        entries = {line.partition(" ")[2] for line in self._listed}
        earlier = {entry.partition(" ")[2] for entry in entries} - self._current.keys()
        ours = {self.out / name for name in earlier if _entry(name, self._read(name)) in entries}
        current = {self.out / name for name in self._current}
        stale = ours.union(*map(self.out.glob, _PUZZLES)) - current
        for folder in {path.parent for path in stale | current}:
            stale.update(folder.glob(_DRAFTS))
        for path in stale:
            path.unlink(missing_ok=True)
            with suppress(OSError):
                os.removedirs(path.parent)  # as far up as they are empty
        write_atomically(self._ledger, "\n".join([_HEADING, *self._current.values()]))

    def _read(self, name: str) -> bytes:
        try:
            return (self.out / name).read_bytes()
        except (OSError, ValueError):
            return b""

    def _is_ours(self, name: str) -> bool:
        """Even if it is damaged."""
        if name.encode() in self._read(LEDGER).split():
            return True
        try:
            found = json.loads(self._read(CONFIG))
        except ValueError:
            return False
        return isinstance(found, dict) and found.get("product") == "opencards"


def _entry(name: str, content: bytes) -> str:
    return f"{sha256(content).hexdigest()[:32]} {name}"
