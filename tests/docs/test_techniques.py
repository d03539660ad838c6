import runpy

from puzzles.games.game52.deductions import Checker52
from puzzles.games.game65.deductions import Checker65
from tests.support import ROOT


def test_every_rule_is_taught_with_a_current_picture():
    files = runpy.run_path(str(ROOT / "docs/techniques/redraw.py"))["renewed"]()
    rules = {
        f"{game}-{rule}"
        for game, checker in ((65, Checker65), (52, Checker52))
        for rule in [*checker.LEVELS, "trial"]
    }
    assert {path.stem for path in files} == rules | {"techniques"}
    assert all(path.read_text("utf-8") == text for path, text in files.items()), (
        "run docs/techniques/redraw.py"
    )
