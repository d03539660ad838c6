"""Redraws the pictures of the rules in docs/: `python docs/pictures/redraw.py`."""

from pathlib import Path
from typing import Any

from generators.deals import deal
from puzzles.board import parse_cell
from puzzles.drawing.svg import as_svg
from puzzles.files import write_atomically
from puzzles.notation import parse_code
from puzzles.position import Json

CROSS = "65:5B..8R/4R7R.1R/3Y..."
START = "52:30G.20Y.30Y.30R./.20G.20B.10Y.20R/30B.10B.10G.10R.,stock=3Y1B2R1R2B3R3G2Y1G1Y2G3B"
LATER = "52:30G3Y20Y30B30Y.30R./2R.20G20B2B10Y.20R/10R.10G1B...1R,stock=3R3G2Y1G1Y2G3B,hand=10B"
FIRST_TURN = {"card": "3Y", "to": "b3", "lift": "a3", "lift_to": "f3"}
CLOSED = "65:3R3G.x7Y/x8Y5Bx3Bx1R"
TABLE = "65:...x7Y/x8Y5B.x1R/2Gx6Rx4B8G,players=2,turn=2,taken=3R3G3B"
OVERLAY = "a1=sx1B h8=nx10B d4=s3R c5=n10R d5=n20G e5=s4R"

# Each arrangement once: the other options leave the start as it is.
STARTS = [
    *(
        f"1{deck}{reach}{decoys}"
        for deck in ("", " deck=2")
        for reach in ("", " range=any")
        for decoys in ("", " decoys=yes")
    ),
    "4",
    "4 range=any",
    *(
        f"18{armies}{reach}"
        for armies in ("", " groups=yes", " groups=yes deck=2")
        for reach in ("", " range=any")
    ),
    "48",
]


def picture(code: str, move: Json | None = None, marked: str = "") -> str:
    position = parse_code(code)
    cells = [parse_cell(name) for name in marked.split()]
    return as_svg(position, move=position.parse_move(move) if move else None, marked=cells)


def take(cells: str, source: str | None = None, target: str | None = None) -> Json:
    return {"from": source, "to": target, "take": cells.split()}


def duel(game: int, cards: str, move: str, options: str = "") -> str:
    """`cards` are words such as "d4=s8R", and `move` is two cells."""
    placed = dict(word.split("=") for word in cards.split())
    rows = ("".join(placed.get(f"{file}{rank}", ".") for file in "abcdefgh") for rank in range(8, 0, -1))
    source, target = move.split()
    return picture(f"{game}:{'/'.join(rows)},{options}", {"from": source, "to": target})


def start(name: str) -> tuple[str, str]:
    game, *words = name.split()
    options: dict[str, Any] = dict(word.split("=") for word in words)
    return f"start-{name.replace(' ', '-').replace('=', '-')}.svg", as_svg(deal(int(game), 0, **options))


def pictures() -> dict[str, str]:
    return open_games() | closed_games() | games_for_two()


def closed_games() -> dict[str, str]:
    layout = parse_code(START, {"face": "down"})
    first: Json = {"card": "3Y", "to": "b3", "turn": "a3"}
    return {
        "start-65-closed.svg": as_svg(deal(65, 0, face="down")),
        "closed-turn.svg": picture(CLOSED, {"turn": "c1"}),
        "closed-shift.svg": picture(CLOSED.replace("x3B", "3B") + ",turned=c1", take("a2 b2 c2", "c1", "c2")),
        "closed-players.svg": picture(TABLE),
        "start-52-closed.svg": as_svg(deal(52, 0, players="2")),
        "closed-place.svg": picture(layout.code, first),
        "closed-land.svg": picture(
            layout.play(layout.parse_move(first)).code, {"lift_to": "f3", "turn": None}
        ),
        "stock-unseen.svg": picture(f"{START},face=stock"),
    }


def games_for_two() -> dict[str, str]:
    return dict(map(start, STARTS)) | {
        "capture.svg": duel(1, "b1=sx1R g8=nx1B c5=s2Y c6=n8R e5=n4G f3=s7G", "c5 c6"),
        "line-18.svg": duel(18, "c1=sx1B f8=nx10B d4=s3R c5=n10R e5=n40R c6=n20G e4=s4B", "d4 d5"),
        "overlay-18.svg": duel(18, OVERLAY, "d4 d5", "overlay=line"),
        "stacks-48.svg": duel(48, "c2=s1R+n40G c6=n10B+s2Y+n30Y f3=s3G g7=n20Y a5=n30R", "c2 c6"),
    }


def open_games() -> dict[str, str]:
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
