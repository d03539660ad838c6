"""Games 1 and 4 at a table."""

from opencards.web.games.duel import DuelHost, corners


class Host1(DuelHost):
    EXAMPLES = corners(
        1,
        ("sx1R", "nx1B"),
        step="...n6G/.s5R../s2Y... b2 c3",
        higher="..../..n4R./.s7R.. b1 c2",
        cell="..../..n8R./.s3G.. b1 c2",
        equal="..../...n6G/..s6Y. c1 d2",
        lower="..../n8R.../.s3R.. b1 a2",
        king="..nx1B./.s2Y../.... b2 c3",
    )


class Host4(DuelHost):
    EXAMPLES = corners(
        4,
        ("sx1R", "nx10B"),
        step="...n20G/.s3R../s2Y... b2 c3",
        higher="..../..n20R./.s4R.. b1 c2",
        cell="..../..n40R./.s1G.. b1 c2",
        equal="..../...n30G/..s3Y. c1 d2",
        lower="..../n40R.../.s2R.. b1 a2",
        king="..nx10B./.s2Y../.... b2 c3",
    )
