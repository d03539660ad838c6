"""Recognising the files that a command wrote under names of its own choice, such as puzzle-001.svg.

Such a file holds a stamp, as a comment that no viewer shows: a short note, and a digest of the rest. A file
without a valid stamp is the user's, or the user has edited it, so it is never replaced or removed.
"""

import hashlib
import re
import zlib
from pathlib import Path

from puzzles.errors import OptionError
from puzzles.files import FileSet
from puzzles.language import say

_STAMP = re.compile(rb"opencards stamp 1 ([\w-]+) [0-9a-f]{16}")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def stamped(data: bytes, note: str) -> bytes:
    """An SVG, PNG or PDF with a stamp. `note` has letters, digits and hyphens."""
    comment, place = _comment(data, f"opencards stamp 1 {note} {digest(note.encode() + data)}".encode())
    return data[:place] + comment + data[place:]


def note_in(path: Path) -> str | None:
    """The note in the file's stamp, if the file is just as we wrote it."""
    data = path.read_bytes() if path.is_file() else b""
    if not (stamp := _STAMP.search(data[-200:])):
        return None
    note, (comment, _) = stamp[1].decode(), _comment(data, stamp[0])
    return note if stamped(data.replace(comment, b""), note) == data else None


def write_stamped(files: FileSet, path: Path, data: bytes, note: str) -> None:
    """Add a file to the set, unless that would replace something that we did not write."""
    if path.is_file() and note_in(path) is None and path.read_bytes() != data:
        raise OptionError(say("files.not_ours"), source=str(path))
    files.write(path, stamped(data, note))


def write_numbered(path: Path, pictures: dict[str, bytes]) -> None:
    """Write NAME-1.svg and so on, by their numbers, in place of all that we wrote under that name before."""
    paths = [path.with_stem(f"{path.stem}-{number}") for number in pictures]
    numbered = re.compile(rf"{re.escape(path.stem)}-[\d.]+{re.escape(path.suffix)}")
    with FileSet() as files:
        for each, picture in zip(paths, pictures.values(), strict=True):
            write_stamped(files, each, picture, "numbered")
        for old in path.parent.iterdir():
            if numbered.fullmatch(old.name) and old not in paths and note_in(old) == "numbered":
                files.remove(old)


def _comment(data: bytes, text: bytes) -> tuple[bytes, int]:
    """`text` as a comment in the format of `data`, and a place near the end where it may stand."""
    if data.startswith(b"\x89PNG"):
        content = b"Software\0" + text
        chunk = len(content).to_bytes(4) + b"tEXt" + content + zlib.crc32(b"tEXt" + content).to_bytes(4)
        return chunk, data.rfind(b"IEND") - 4
    if data.startswith(b"%PDF"):
        return b"% " + text + b"\n", data.rfind(b"startxref")
    return b"<!-- " + text + b" -->", data.rfind(b"</svg>")
