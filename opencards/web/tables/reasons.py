"""Names for the refusals that a player can meet, so that the page can give them in any language."""

import re

from puzzles.position import Json

_CARD, _CELL = r"(?P<card>\d0?[RYGB])", r"(?P<cell>[a-h][1-8])"
_PATTERNS = {
    "step": "a card moves one cell",
    "slide": "a card moves along a free",
    "ownCard": f"{_CELL} holds a card of the same side",
    "occupied": f"{_CELL} is not empty",
    "peacefulKing": "a king (captures|steps on) nothing",
    "notBeaten": rf"{_CARD} does not beat (?P<other>\w+)",
    "coverNeedsLine": "a step onto an enemy card must make a line",
    "cannotStop": f"{_CARD} cannot stop on",
    "mustLand": "giveaway=yes",
    "mustTake": f"removal=forced: the line through {_CELL}",
    "takeFirst": "removal=forced allows no shift",
    "takeWhole": "removal=forced takes all",
    "oneLine": ".* are not one line",
    "decide": f"first take, shift or leave the card on {_CELL}",
    "include": f"the cards taken must include the one (on|shifted to) {_CELL}",
    "faceDown": f"the card on {_CELL} is face down",
    "noLine": ".* are not a line",
    "homes": f"{_CARD} must go to (?P<cells>[a-h][1-8]( or [a-h][1-8])?),",
    "toHand": f"{_CARD} must go to ",
    "lift": "the card to lift is on (?P<cells>.+)",
    "overlayAlone": "overlay=yes is for one player",
    "stockAlone": "face=stock is for one player",
    "equalNeedsKings": "in game 4, equal=none needs",
    "deckNeedsGroups": "in game 18, deck=2 needs",
    "suits": "suits cannot be",
    "suitsHomes": "these suits give",
    "suitsStart": "these suits allow no fixed start",
}
KEYS = tuple(_PATTERNS)


def reason_in(cause: str) -> Json | None:
    """The first pattern that fits wins. With none, the page shows the referee's own words."""
    for key, pattern in _PATTERNS.items():
        if found := re.match(pattern, cause):
            return {"key": key, **found.groupdict()}
    return None
