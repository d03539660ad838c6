"""The board to print and lay real cards on."""

import pymupdf
import pytest

import opencards
from generators.packs.pagination import MM, PAPERS
from generators.packs.table_board import MARGIN
from puzzles.board import CELL_NAMES


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_every_cell_is_on_one_sheet_within_the_margins_and_holds_a_card(tmp_path, paper):
    count = opencards.save_board(tmp_path / "board.pdf", paper=paper)
    _, *sheets = pymupdf.open(tmp_path / "board.pdf")
    assert len(sheets) == count == 12
    words = [word for sheet in sheets for word in sheet.get_text().split()]
    assert sorted(word for word in words if word in CELL_NAMES) == sorted(CELL_NAMES)
    for sheet in sheets:
        assert sorted(length / MM for length in sheet.rect[2:]) == pytest.approx(PAPERS[paper], abs=0.01)
        printable = sheet.rect + tuple(sign * MARGIN * MM for sign in (1, 1, -1, -1))
        drawn = [shape["rect"] for shape in sheet.get_drawings() if shape["rect"] != sheet.rect]
        assert all(printable.contains(rect) for rect in drawn)
        outlines = [rect for rect in drawn if (round(rect.width / MM), round(rect.height / MM)) == (64, 89)]
        assert len(outlines) == sum(word in CELL_NAMES for word in sheet.get_text().split())


def test_small_cards_take_fewer_sheets_and_ordinary_packs_have_aces(cli):
    done = cli("board", "-o", "b.pdf", "--card-size", "44 x 63,5", "--size", "8x4", "--faces", "ordinary")
    assert "on 4 sheets" in done.stderr
    assert "A" in pymupdf.open("b.pdf")[-1].get_text().split()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["-o", "b.png"], "end in .pdf"), (["-o", "b.pdf", "--card-size", "6x9"], "millimetres")],
)
def test_a_bad_choice_is_refused(cli, flags, cause):
    refused = cli("board", *flags)
    assert refused.exit_code == 2
    assert cause in refused.stderr
