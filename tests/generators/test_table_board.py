"""The board to print and lay real cards on."""

import pdfplumber
import pytest
from pypdf import PdfReader

import opencards
from generators.packs.pagination import MM, PAPERS
from generators.packs.table_board import MARGIN
from puzzles.board import CELL_NAMES


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_every_cell_is_on_one_sheet_within_the_margins_and_holds_a_card(tmp_path, paper):
    count = opencards.save_board(tmp_path / "board.pdf", paper=paper)
    with pdfplumber.open(tmp_path / "board.pdf") as pdf:
        _, *sheets = pdf.pages
        assert len(sheets) == count == 12
        names = [[word for word in sheet.extract_text().split() if word in CELL_NAMES] for sheet in sheets]
        assert sorted(name for own in names for name in own) == sorted(CELL_NAMES)
        for sheet, own in zip(sheets, names, strict=True):
            assert sorted((sheet.width / MM, sheet.height / MM)) == pytest.approx(PAPERS[paper], abs=0.01)
            drawn = sheet.rects + sheet.curves
            for each in drawn:
                margins = each["x0"], each["top"], sheet.width - each["x1"], sheet.height - each["bottom"]
                assert min(margins) >= MARGIN * MM
            sizes = [(round(each["width"] / MM), round(each["height"] / MM)) for each in drawn]
            assert sizes.count((64, 89)) == len(own)


def test_small_cards_take_fewer_sheets_and_ordinary_packs_have_aces(cli):
    done = cli("board", "-o", "b.pdf", "--card-size", "44 x 63,5", "--size", "8x4", "--faces", "ordinary")
    assert "on 4 sheets" in done.stderr
    assert "A" in PdfReader("b.pdf").pages[-1].extract_text().split()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["-o", "b.png"], "end in .pdf"), (["-o", "b.pdf", "--card-size", "6x9"], "millimetres")],
)
def test_a_bad_choice_is_refused(cli, flags, cause):
    refused = cli("board", *flags)
    assert refused.exit_code == 2
    assert cause in refused.stderr
