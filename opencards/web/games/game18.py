"""Game 18 at a table."""

from opencards.web.games.duel import DuelHost, corners


class Host18(DuelHost):
    EXAMPLES = corners(
        18,
        ("sx1B", "nx10B"),
        step="...n20G/.s3R../s2Y... b2 c3",
        line="..../n10Rn40R../...s3R d1 c2",
        mixed="..../.s3Y.s4B/n20G... d2 c3",
        blocked="..../..n10R./.s4R.. b1 c2",
        king="..nx10B./.s2Y../.... b2 c3",
    )
