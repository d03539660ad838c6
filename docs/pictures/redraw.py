"""Redraws the pictures of docs/rules.md: `python docs/pictures/redraw.py`."""

from pathlib import Path

from puzzles.board import parse_cell
from puzzles.drawing.svg import as_svg
from puzzles.files import write_atomically
from puzzles.notation import parse_code
from puzzles.position import Json

CROSS = "65:5B..8R/4R7R.1R/3Y..."
START = "52:30G.20Y.30Y.30R./.20G.20B.10Y.20R/30B.10B.10G.10R.,stock=3Y1B2R1R2B3R3G2Y1G1Y2G3B"
LATER = "52:30G3Y20Y30B30Y.30R./2R.20G20B2B10Y.20R/10R.10G1B...1R,stock=3R3G2Y1G1Y2G3B,hand=10B"
FIRST_TURN = {"card": "3Y", "to": "b3", "lift": "a3", "lift_to": "f3"}


def picture(code: str, move: Json | None = None, marked: str = "") -> str:
    position = parse_code(code)
    cells = [parse_cell(name) for name in marked.split()]
    return as_svg(position, move=position.parse_move(move) if move else None, marked=cells)


def take(cells: str, source: str | None = None, target: str | None = None) -> Json:
    return {"from": source, "to": target, "take": cells.split()}


def pictures() -> dict[str, str]:
    return {
        "cards.svg": picture("65:1R2Y3G4B/50R60Y70G80B"),
        "line-suit.svg": picture("65:2G7G40G", take("a1 b1 c1")),
        "line-value.svg": picture("65:5R50B5Y", take("a1 b1 c1")),
        "line-run.svg": picture("65:6B5R40Y", take("a1 b1 c1")),
        "no-line.svg": picture("65:7R8G1B"),
        "cluster.svg": picture("65:..6G/.5Y./4B8B1B", take("a1 b1 c1 b2 c3")),
        "touching.svg": picture("65:.../3R30G3Y/4B8B1B", take("a1 b1 c1")),
        "shift.svg": picture("65:3R3G./..3B", take("a2 b2 c2", "c1", "c2")),
        "crossing-all.svg": picture(CROSS, take("a2 b2 c2 d2 a1 a3", "d3", "c2")),
        "crossing-single.svg": picture(f"{CROSS},crossing=single", take("a2 b2 c2 d2", "d3", "c2")),
        "removal-optional.svg": picture("65:2Y3B4R5G", take("a1 b1 c1")),
        "removal-forced.svg": picture("65:2Y3B4R5G,removal=forced", take("a1 b1 c1 d1")),
        "overlay.svg": picture("65:6R1G6B/6Y..,overlay=yes", take("a2 b2 c2", "a1", "b2")),
        "homes.svg": picture(START, marked="b3 g3"),
        "turn.svg": picture(START, FIRST_TURN),
        "hand.svg": picture(LATER, {"card": "10B", "to": "e1"}),
        "chain.svg": picture(f"{START},chain=yes", FIRST_TURN | {"chain": [{"lift": "e3", "lift_to": None}]}),
    }


if __name__ == "__main__":
    for name, svg in pictures().items():
        write_atomically(Path(__file__).with_name(name), svg)
