"""The memory and time that a thick book takes: `python -m benchmarks.book [flags of book]`.

It makes 400 puzzles in one process and sets them as a 6x9 interior. Further flags override these.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from pypdf import PdfReader

from benchmarks.measure import OPENCARDS, measure, print_heading, print_row

FLAGS = ("--count", "400", "--seed", "1", "--jobs", "1", "--paper", "6x9", "--interior")


def main() -> None:
    with TemporaryDirectory() as folder:
        pdf, log = Path(folder, "book.pdf"), Path(folder, "log")
        # A small book comes first, so that compiling is not measured.
        measure([OPENCARDS, "book", "--out", str(pdf), "--count", "2", "--grades", "easy"], log)
        pdf = pdf.with_stem("thick")
        usage = measure([OPENCARDS, "book", "--out", str(pdf), *FLAGS, *sys.argv[1:]], log, limit=3600)
        puzzles, pages = pdf.with_suffix(".jsonl").read_bytes().count(b"\n"), len(PdfReader(pdf).pages)
        print_heading("puzzles", "pages", "peak MB", "seconds", "file MB")
        print_row(
            puzzles, pages, round(usage.megabytes), round(usage.seconds), f"{pdf.stat().st_size / 2**20:.1f}"
        )


if __name__ == "__main__":
    main()
