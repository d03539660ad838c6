"""The examples of each game's lesson, in order. The text of one is `tables.example.NAME` in the languages."""

from typing import NamedTuple

from puzzles.position import Json


class Example(NamedTuple):
    code: str
    move: Json  # it may be one that the rules forbid
    size: tuple[int, int] | None = None  # the files and ranks to show, if not all


def _closed(code: str, **move: object) -> Example:
    return Example(f"{code},face=down", move)


def _corners(game: int, kings: tuple[str, str], **examples: str) -> dict[str, Example]:
    """Each is the cards of a1-d3, whose files are red, yellow, green and blue, and the cells of a move."""

    def example(corner: str, source: str, target: str) -> Example:
        south, north = kings[0], "." if kings[1] in corner else kings[1]
        rows = [f"{south}......{north}", *["........"] * 4, *(f"{row}...." for row in corner.split("/"))]
        return Example(f"{game}:{'/'.join(rows)}", {"from": source, "to": target}, (4, 3))

    return {name: example(*text.split()) for name, text in examples.items()}


_SHIFT = {"from": "c1", "to": "c2", "take": ["a2", "b2", "c2"]}

EXAMPLES = {
    65: {
        "turn": _closed("65:3R3G.x7Y/x8Y5Bx3Bx1R", turn="c1"),
        "shift": _closed("65:3R3G.x7Y/x8Y5B3Bx1R,turned=c1", **_SHIFT),
        "take": _closed("65:4R5G6Yx7Y/x8Y5B.x1R,turned=c2", take=["a2", "b2", "c2"]),
        "stay": _closed("65:3R3G.7Y/x8Y5B3Bx1R,turned=d2", **_SHIFT),
    },
    52: {
        "place": _closed("52:x10G.x10R.x10B.x10Y.,stock=1Y1B1G1R", card="1Y", to="b1", turn="a1"),
        "land": _closed("52:10G1Yx10R.x10B.x10Y.,stock=1B1G1R,turned=a1", lift_to="f1", turn=None),
        "keep": _closed("52:x10G10Yx10R...x10B.,stock=1Y1B1G1R", card="1Y", to=None, turn=None),
        "hand": _closed("52:x10G10Yx10R1B10B...,stock=1G1R,hand=1Y", card="1Y", to="g1", turn=None),
    },
    1: _corners(
        1,
        ("sx1R", "nx1B"),
        step="...n6G/.s5R../s2Y... b2 c3",
        higher="..../..n4R./.s7R.. b1 c2",
        cell="..../..n8R./.s3G.. b1 c2",
        equal="..../...n6G/..s6Y. c1 d2",
        lower="..../n8R.../.s3R.. b1 a2",
        king="..nx1B./.s2Y../.... b2 c3",
    ),
    4: _corners(
        4,
        ("sx1R", "nx10B"),
        step="...n20G/.s3R../s2Y... b2 c3",
        higher="..../..n20R./.s4R.. b1 c2",
        cell="..../..n40R./.s1G.. b1 c2",
        equal="..../...n30G/..s3Y. c1 d2",
        lower="..../n40R.../.s2R.. b1 a2",
        king="..nx10B./.s2Y../.... b2 c3",
    ),
    18: _corners(
        18,
        ("sx1B", "nx10B"),
        step="...n20G/.s3R../s2Y... b2 c3",
        line="..../n10Rn40R../...s3R d1 c2",
        mixed="..../.s3Y.s4B/n20G... d2 c3",
        blocked="..../..n10R./.s4R.. b1 c2",
        king="..nx10B./.s2Y../.... b2 c3",
    ),
    48: _corners(
        48,
        (".", "."),
        slide="..n30R./..../...s2R d1 a1",
        stop="..n30R./..../s2R... a1 c1",
        alike="..../s2R..n20G/.... a2 d2",
        ground="..n10Y./..../s3G... a1 c3",
        stack="..../s2R+n20G..n40R+s1R/.... a2 d2",
    ),
}
