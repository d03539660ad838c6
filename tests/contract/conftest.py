import pytest

from puzzles.games.plugins import load_rules
from tests.contract.sandbox import RULES, games_restored


@pytest.fixture(scope="module", autouse=True)
def users_games():
    with games_restored():
        for source in RULES:
            load_rules(source)
        yield
