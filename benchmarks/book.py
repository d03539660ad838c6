"""The memory and time that a thick book takes: `python -m benchmarks.book [GRADES]`.

One process sets 400 puzzles as a 6x9 interior: the 200 bundled logic puzzles, and 200 that it makes.
Those are of every grade, or of the GRADES listed, such as easy,medium.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from pypdf import PdfReader

from benchmarks.measure import OPENCARDS, measure, print_heading, print_row
from puzzles.grades import GRADES

PROGRAM = """
import sys, opencards
own = [each for game in (65, 52) for each in opencards.collection(game, method="logic")]
grades = sys.argv[2].split(",")
opencards.book(sys.argv[1], count=400, include=own, grades=grades, seed=1, paper="6x9", interior=True)
"""


def main() -> None:
    grades = sys.argv[1] if sys.argv[1:] else ",".join(GRADES)
    with TemporaryDirectory() as folder:
        pdf, log = Path(folder, "book.pdf"), Path(folder, "log")
        # A small book comes first, so that compiling is not measured.
        measure([OPENCARDS, "book", "--out", str(pdf), "--count", "2", "--grades", "easy"], log)
        usage = measure([sys.executable, "-c", PROGRAM, str(pdf), grades], log, limit=3600)
        puzzles, pages = pdf.with_suffix(".jsonl").read_bytes().count(b"\n"), len(PdfReader(pdf).pages)
        print_heading("puzzles", "pages", "peak MB", "CPU seconds", "file MB")
        print_row(
            puzzles, pages, round(usage.megabytes), round(usage.own), f"{pdf.stat().st_size / 2**20:.1f}"
        )


if __name__ == "__main__":
    main()
