"""What the tests of reasoning share."""

from puzzles.position import Json
from solver.advice.explanation import Explanation
from solver.reasoning import Chain


def json_of(chain: Chain) -> Json:
    """As `explain` would print it, but with no search after it."""
    return Explanation(chain.reasoner.position, chain, None).to_json() | {"complete": chain.complete}
