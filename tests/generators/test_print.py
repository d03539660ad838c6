"""Packs as PDF, books, and clippings for a column."""

import json
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pdfplumber
import pytest
from PIL import Image
from pypdf import PdfReader

import opencards
from generators.packs import binding
from generators.packs.clues import clues_of, every_step, instances_in, technique_key, told
from generators.packs.pagination import PAPERS, Paper, pages
from generators.packs.rules_text import example_move, examples, line_examples, rules_text
from generators.puzzle import reasoned
from generators.recipes import recipe_of
from opencards import OptionError, RecordError, collection, save_clippings, save_pack
from puzzles.board import CELL_NAMES
from puzzles.drawing.board import cell_rect
from puzzles.drawing.scene import answer_scene, build_scene
from puzzles.drawing.shapes import Box, Label, Rect, Scene, Stroke
from puzzles.games.plugins import load_rules
from puzzles.language import say
from puzzles.notation import parse_code

SMALL = ("--count", 4, "--grades", "easy,medium", "--seed", 3, "--jobs", 1)


@cache
def logic_puzzles(game, grade="easy"):
    return list(opencards.generate(game, grade, count=2, seed=3, method="logic"))


def page_texts(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def squeezed(text):
    """As a page gives it back, wherever its lines break."""
    return re.sub(r"[\s\xad]", "", re.sub(r"(?<=\d)0(?=[RYGB])", "", text)).replace("->", "→")


def printed_moves(puzzle):
    """As a page gives them back: a table comes a column at a time, and may be cut after any row."""
    table = puzzle.position.answer_table(puzzle.moves)
    return [row[3] for row in table[1:] if row[3]] if table else puzzle.steps


def codes_in(path):
    return [json.loads(line)["code"] for line in Path(path).read_text().splitlines()]


@pytest.mark.slow
def test_a_pack_has_rules_then_puzzles_then_answers_in_black_ink_and_its_own_fonts(tmp_path):
    puzzles = collection(65, "master")[:7] + collection(52, "medium")[:2]
    save_pack(puzzles, tmp_path / "pack.pdf", paper="Letter")
    texts, reader = page_texts(tmp_path / "pack.pdf"), PdfReader(tmp_path / "pack.pdf")
    assert ("Remove every card" in texts[0], "Put every card" in texts[1]) == (True, True)
    assert all("Sergey Panphilov" in page for page in texts[:2])
    first_answers = next(place for place, text in enumerate(texts) if text.startswith("Answers"))
    counts = [len(re.findall(r"par \d", text)) for text in texts[2:first_answers]]
    assert (sum(counts), min(counts) > 1) == (9, True)
    front, back = squeezed("".join(texts[:first_answers])), squeezed("".join(texts[first_answers:]))
    assert all(squeezed(move) in back for each in puzzles for move in printed_moves(each))
    assert not any(squeezed(step) in front for each in puzzles for step in each.steps)
    assert not re.search(r"->|\b\d0[RYGB]", " ".join(texts))
    for page in reader.pages:
        assert tuple(map(round, page.mediabox[2:])) == (612, 792)
        for font in page["/Resources"]["/Font"].values():
            assert {"/FontFile2", "/FontFile3"} & set(font["/DescendantFonts"][0]["/FontDescriptor"])
        inks = [
            values for values, name in page.get_contents().operations if name.lower() in (b"scn", b"g", b"rg")
        ]
        assert {len(ink) for ink in inks} == {1}


def test_a_pack_explains_the_options_of_its_puzzles(cli):
    cli("generate", "--overlay", "yes", "--out", "pack.pdf")
    rules, puzzles, _ = map(squeezed, page_texts("pack.pdf"))
    assert squeezed("may also land on another card") in rules
    assert not any(squeezed(words) in rules for words in ("Exactly one line goes", "any empty cell"))
    assert "overlay=yes" in puzzles


@pytest.mark.parametrize("title", ['#panic("x") *a* $b$ <i> @c \\ 30R -> "d"', "Пасьянсы\xa0<b>Ω</b>"])
def test_a_title_stays_text(tmp_path, title):
    save_pack(collection(65, "easy")[:1], tmp_path / "pack.pdf", title=title)
    assert "".join(title.split()) in page_texts(tmp_path / "pack.pdf")[0].replace(" ", "")
    assert PdfReader(tmp_path / "pack.pdf").metadata.title == title


def test_a_hebrew_title_runs_from_right_to_left(tmp_path):
    save_pack(collection(65, "easy")[:1], tmp_path / "pack.pdf", title="\u05d0 123 \u05d1 456")
    places = {}

    def note(text, matrix, text_matrix, *_):
        places.setdefault(text.strip(), matrix[4] + text_matrix[4])

    PdfReader(tmp_path / "pack.pdf").pages[0].extract_text(visitor_text=note)
    first, second = (next(x for text, x in places.items() if number in text) for number in ("123", "456"))
    assert second < first


@pytest.mark.parametrize("title", ["紙牌", "two\nlines", "\ud800", "x" * 81])
def test_what_cannot_be_printed_is_refused_and_leaves_no_file(tmp_path, title):
    for write in (
        lambda: save_pack(collection(65, "easy"), tmp_path / "pack.pdf", title=title),
        lambda: save_pack([], tmp_path / "pack.pdf"),
        lambda: opencards.book(tmp_path / "book.pdf", author=title),
        lambda: save_clippings(collection(65, "easy"), tmp_path / "column", caption=title * 3),
    ):
        with pytest.raises(OptionError):
            write()
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize("name", PAPERS)
def test_boards_keep_their_order_fit_their_page_and_have_company(name, large_print):
    paper, random = Paper.named(name, large_print), Random(1)
    small, tall = Scene(372, 372, ()), Scene(692, 750, ())
    mixed = [random.choice([small, tall, Scene(692, 270, ())]) for _ in range(15)]
    for scenes in [mixed, *([small] * count for count in range(2, 15))]:
        plan = pages(scenes, paper)
        assert [place for page in plan for row in page.rows for place in row] == list(range(len(scenes)))
        for number, (rows, zoom) in enumerate(plan):
            sizes = [
                [[paper.scale(scenes[at], zoom) * side for side in scenes[at][:2]] for at in row]
                for row in rows
            ]
            assert all(sum(width for width, _ in row) <= paper.text_width + 0.01 for row in sizes)
            height = sum(paper.caption + max(height for _, height in row) for row in sizes)
            assert height + paper.opening * (number == 0) <= paper.text_height
            assert sum(map(len, rows)) > 1 or scenes is mixed or large_print


def test_a_diagram_shows_the_solution():
    puzzle = logic_puzzles(65)[0]
    labels = [
        shape for shape in answer_scene(puzzle.position, puzzle.moves).shapes if isinstance(shape, Label)
    ]
    for number, move in enumerate(puzzle.moves, 1):
        for cell in {*move.take, move.source} - {move.target, None}:
            rect = cell_rect(puzzle.position.grid, cell)
            assert next(label.text for label in labels if rect.holds(label.at)) == str(number)
    puzzle = logic_puzzles(52)[0]
    grid, shapes = puzzle.position.grid, answer_scene(puzzle.position, puzzle.moves).shapes
    frames = [shape.rect for shape in shapes if isinstance(shape, Box) and shape.radius and shape.border]
    framed = [{cell for cell in grid.cells() if rect.holds(cell_rect(grid, cell).centre)} for rect in frames]
    assert framed == [{move.target, move.lifts[0].source} for move in puzzle.moves if move.lifts]


def test_each_of_fifteen_groups_has_a_look_of_its_own_in_black_and_white():
    ranks = [f"{value}R{value}Y{value}G{value}0R{value}0Y{value}0G" for value in range(1, 9)]
    position = parse_code("65:" + "/".join(ranks))
    takes = [[f"{file}{rank}" for file in files] for rank in range(1, 9) for files in ("abc", "def")]
    moves = [position.parse_move({"take": take}) for take in takes]
    boxes = [each for each in answer_scene(position, moves, colour=False).shapes if isinstance(each, Box)]
    rects = [cell_rect(position.grid, min(move.take)) for move in moves[:15]]
    looks = {
        tuple(box[1:] for box in boxes if box.border and box.rect.centre == rect.centre) for rect in rects
    }
    assert len(looks) == 15


@pytest.mark.parametrize("game", [1, 4, 18, 48])
def test_no_printed_arrow_comes_near_a_value(game):
    position, random = opencards.deal(game, 1), Random(game)
    for _ in range(30):
        if not (moves := [move for move in position.legal_moves() if move.source is not None]):
            break
        shapes = build_scene(position, move=(move := random.choice(moves)), printed=True).shapes
        digits = [each for each in shapes if isinstance(each, Label) and each.size > 30]
        values = [
            Rect(x - 0.4 * size, y - 0.75 * size, 0.8 * size, 0.75 * size) for (x, y), _, size, *_ in digits
        ]
        points = [point for each in shapes if isinstance(each, Stroke) for point in each.points]
        assert all([points, values])
        assert not any(value.grown(3).holds(point) for value in values for point in points)
        position = position.play(move)


@pytest.mark.parametrize("game", [65, 52])
def test_every_technique_is_taught_and_the_example_is_an_easy_puzzle(game):
    position = logic_puzzles(game)[0].position
    step = logic_puzzles(game)[0].reasoning.steps[0]
    assert all(technique_key(replace(step, rule=rule)) for rule in recipe_of(game, "logic").SCALE.techniques)
    chosen = {name: code for name, code in examples(position).items() if name != "move"}
    assert opencards.certify(chosen.pop("puzzle")).grade == "easy"
    for name, code in chosen.items():
        instance = instances_in(reasoned(parse_code(code)))[f"book.technique.{game}.{name}"]
        assert (instance.is_late, instance.is_in_trial) == (False, False), name


@pytest.mark.slow
def test_a_book_has_its_parts_in_order_and_its_certificates_beside_it(cli):
    assert (
        cli("book", "--out", "one.pdf", *SMALL, "--title", "Mine", "--author", "A. N. Other").exit_code == 0
    )
    assert cli("verify", "one.jsonl").exit_code == 0
    puzzles = [
        opencards.Puzzle.from_json(json.loads(line)) for line in Path("one.jsonl").read_text().splitlines()
    ]
    assert [(each.grade, each.game) for each in puzzles] == [
        (grade, game) for grade in ("easy", "medium") for game in (65, 52)
    ]
    reader, texts = PdfReader("one.pdf"), list(map(squeezed, page_texts("one.pdf")))
    starts = {
        item.title: reader.get_destination_page_number(item)
        for item in reader.outline
        if not isinstance(item, list)
    }
    assert list(starts)[-4:] == ["Easy", "Medium", "Hints", "Answers"]
    assert starts["Answers"] % 2 == 1  # a left page, which faces no hint
    assert all(
        re.search(rf"{re.escape(squeezed(name))}\.+{page + 1}", texts[2]) for name, page in starts.items()
    )
    links = [link.get_object()["/Dest"][0] for link in reader.pages[2].annotations]
    assert set(starts.values()) <= {reader.get_page_number(link.get_object()) for link in links}
    assert all(word in texts[0] for word in ("Mine", "A.N.Other"))
    assert all(word in texts[1] for word in ("Panphilov", "RU2204430"))
    assert all(word in texts[3] for word in ("Onesolution.", "Par."))
    hints, answers = "".join(texts[starts["Hints"] : starts["Answers"]]), "".join(texts[starts["Answers"] :])
    for puzzle in puzzles:
        proof = puzzle.reasoning
        assert squeezed(clues_of(puzzle).hint) in hints
        assert squeezed(clues_of(puzzle).key["lead"]) in answers
        key = clues_of(puzzle).key["steps"][-1]["text"]
        assert {step.level for step in every_step(proof.steps) if step.text == key} == {proof.level}
        assert all(squeezed(text) in answers for text in (key, *printed_moves(puzzle)))
        assert not any(squeezed(text) in hints for text in (key, *puzzle.steps))
    cli("book", "--out", "two.pdf", *SMALL, "--title", "Mine", "--author", "A. N. Other")
    assert Path("one.pdf").read_bytes() == Path("two.pdf").read_bytes()


@pytest.mark.slow
def test_a_russian_book_has_no_english_and_may_have_no_answers(cli):
    cli("book", "--out", "ru.pdf", *SMALL, "--lang", "ru", "--paper", "A5")
    cli("book", "--out", "bare.pdf", *SMALL, "--lang", "ru", "--large-print", "--no-answers")
    whole, bare = " ".join(page_texts("ru.pdf")), " ".join(page_texts("bare.pdf"))
    assert set(re.findall("[a-z]{3,}", whole.replace("abcd", ""))) <= {"opencards", "cardgameopen"}
    assert [word in text for text in (whole, bare) for word in ("Подсказки", "Ответы")] == [
        True,
        True,
        False,
        False,
    ]


def measured(path, every=1):
    """The least type and stroke in points, and the least margin and inside margin in inches."""
    sizes, strokes, margins, gutters = [], [], [], []
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages[::every]:
            letters, drawings = (
                [each for each in page.chars if each["text"].strip()],
                page.rects + page.lines + page.curves,
            )
            sizes += [each["size"] for each in letters if each["upright"]]
            # A PDF leaves out a width of 1, and pdfplumber then reports 0.
            strokes += [each["linewidth"] or 1 for each in drawings if each["stroke"]]
            for each in letters + drawings:
                left, right = each["x0"], page.width - each["x1"]
                margins.append(min(left, right, each["top"], page.height - each["bottom"]) / 72)
                gutters.append((left if page.page_number % 2 else right) / 72)
            page.close()
    return min(sizes), min(strokes), min(margins), min(gutters)


@pytest.mark.slow
@pytest.mark.parametrize(
    "choices",
    [
        {"paper": "6x9", "interior": True, "author": "Anna Maria " * 7},
        {"paper": "a5", "lang": "ru", "large_print": True, "title": "W" * 80},
        {"paper": "a4", "colour": True, "author": "W" * 80},
    ],
)
def test_type_strokes_and_margins_keep_to_the_printers_rules(tmp_path, choices):
    puzzles = [
        collection(game, grade, method="logic")[0] for game in (65, 52) for grade in ("easy", "master")
    ]
    opencards.book(tmp_path / "book.pdf", include=puzzles, **choices)
    size, stroke, margin, gutter = measured(tmp_path / "book.pdf")
    assert (size >= 7, stroke >= 0.75, margin >= 0.5, gutter >= 0.625) == (True,) * 4


@pytest.mark.slow
def test_a_thick_pack_has_a_wider_inside_margin(tmp_path):
    save_pack(
        collection(65, "hard", method="luck")[:1] * 80, tmp_path / "pack.pdf", paper="a5", large_print=True
    )
    assert len(PdfReader(tmp_path / "pack.pdf").pages) > 150
    assert measured(tmp_path / "pack.pdf", every=15)[3] >= 1


@pytest.mark.slow
def test_an_interior_has_the_publishers_imprint_and_nothing_but_pages(cli):
    save_pack(collection(52, "hard")[:2], "own.jsonl")
    Path("imprint.txt").write_text("© 2031 Издательство #1\r\n\r\nISBN 978-0-00-000000-2\r\n", "utf-16")
    flags = ("--include", "own.jsonl", "--paper", "6x9", "--interior", "--imprint", "imprint.txt")
    assert cli("book", "--out", "book.pdf", *flags).exit_code == 0
    reader, texts = PdfReader("book.pdf", strict=True), page_texts("book.pdf")
    assert (reader.metadata, reader.xmp_metadata, reader.outline) == (None, None, [])
    assert not any(page.annotations for page in reader.pages)
    assert b"l" not in [name for _, name in reader.pages[0].get_contents().operations]
    assert texts[1].startswith("© 2031 Издательство #1 ISBN 978-0-00-000000-2")
    assert ("Panphilov" in texts[1], "RU2204430" in texts[1]) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize("large_print", [False, True])
def test_an_answer_is_whole_on_one_page_and_each_row_of_its_table_on_one_line(tmp_path, large_print):
    puzzles = collection(65, "master")[:2] + collection(52, "master")[:2]
    save_pack(puzzles, tmp_path / "pack.pdf", paper="a5", large_print=large_print)
    texts = list(map(squeezed, page_texts(tmp_path / "pack.pdf")))
    with pdfplumber.open(tmp_path / "pack.pdf") as pdf:
        for puzzle in puzzles:
            key = squeezed(clues_of(puzzle).key["steps"][-1]["text"])
            (place,) = [place for place, text in enumerate(texts) if key in text]
            assert all(squeezed(move) in texts[place] for move in printed_moves(puzzle))
            lines = list(map(squeezed, pdf.pages[place].extract_text().splitlines()))
            for row in puzzle.position.answer_table(puzzle.moves):
                assert any(squeezed("".join(row)) in line for line in lines), row


@pytest.mark.parametrize("chain", ["no", "yes"])
def test_a_table_of_turns_can_be_played_as_it_is_printed(chain):
    puzzle = next(opencards.generate(52, "easy", method="luck", chain=chain))
    turns = []
    for number, card, to, lift, lift_to in puzzle.position.answer_table(puzzle.moves)[1:]:
        turns += [[card, to]] if number else []
        turns[-1] += [lift.split()[1], lift_to] if lift else []
    for (card, *cells), move, words in zip(turns, puzzle.moves, puzzle.steps, strict=True):
        places = [move.target, *(cell for lift in move.lifts for cell in lift)]
        assert cells == ["hand" if cell is None else CELL_NAMES[cell] for cell in places]
        assert card == f"{move.card}{'*' * ('from the hand' in words)}"


def test_a_step_that_speaks_of_marks_lists_them():
    step = logic_puzzles(65)[0].reasoning.steps[0]
    long = say("reason65.counting.lost", count=19, sizes=[3], cards=[say("reasoning.marked")])
    plain, marked = told([step, replace(step, text=long, cells=(0, 9))])
    assert (plain["text"], marked["text"]) == (step.text, f"{long} (Mark a1 and b2 to follow this.)")


def test_a_book_teaches_the_techniques_asked_for_in_their_order(cli):
    flags = ("--count", 3, "--grades", "easy", "--jobs", 1, "--technique", "blocked,spoilt,only_way")
    assert cli("book", "--out", "book.pdf", *flags).exit_code == 0
    made = [json.loads(line)["logic"]["technique"] for line in Path("book.jsonl").read_text().splitlines()]
    named = re.findall("Key technique: “(.*?)”", " ".join(page_texts("book.pdf")))
    assert (made, named) == (["blocked", "only_way", "spoilt"], ["Blocked cell", "Only way", "Spoilt cell"])


@pytest.mark.slow
def test_a_book_is_the_same_however_many_parts_are_set_at_a_time(tmp_path, monkeypatch):
    puzzles, books = collection(65, "expert")[:5] + collection(52, "expert")[:3], []
    for count in (7, 1000):
        monkeypatch.setattr(binding, "_PARTS_AT_A_TIME", count)
        opencards.book(tmp_path / "book.pdf", include=puzzles, paper="a5")
        books.append(
            [page.extract_text(extraction_mode="layout") for page in PdfReader(tmp_path / "book.pdf").pages]
        )
    assert books[0] == books[1]


@pytest.mark.parametrize(
    ("options", "lines", "others"),
    [
        ("", ["2G7G4G", "5R5Y5B", "3R4B5Y"], ["7Y8B1R"]),
        (",lines=run,wrap=yes", ["3R4B5Y", "7Y8B1R"], ["2G7G4G", "5R5Y5B"]),
        (
            ",lines=value,shortest-line=5,removal=forced",
            ["5R5Y5B5G5R"],
            ["2G7G4G1G5G", "3R4B5Y6G7R", "7Y8B1R2G3Y", "5R5Y5B5G"],
        ),
    ],
)
def test_the_examples_of_lines_and_of_a_move_follow_the_rule(options, lines, others):
    position = parse_code(f"65:1R{options}")
    assert [["".join(map(str, row)) for row in rows] for rows in line_examples(position)] == [lines, others]
    board, move = example_move(position)
    assert (board.options, board.play(move).is_solved) == (position.options, True)


@pytest.mark.parametrize("options", ["", ",chain=yes", ",end=stock"])
def test_the_example_of_a_turn_is_legal_under_every_option(options):
    board, move = example_move(logic_puzzles(52)[0].position)
    assert move in parse_code(board.code + options).legal_moves()


@pytest.mark.slow
def test_a_book_for_a_house_rule_describes_that_rule(cli):
    flags = ("--count", 2, "--grades", "easy", "--jobs", 1, "--lines", "suit+value")
    assert cli("book", "--out", "house.pdf", *flags).exit_code == 0
    assert [code[:3] + code.partition(",")[2] for code in codes_in("house.jsonl")] == [
        "65:lines=suit+value"
    ] * 2
    text = squeezed("".join(page_texts("house.pdf")))
    assert all(squeezed(words) in text for words in ("must have one suit or one value.", "A worked example"))
    assert not any(squeezed(words) in text for words in ("go up by one", "(run", "lines="))


def test_the_rules_of_a_variant_quote_it_and_promise_nothing_of_parts_of_lines():
    load_rules(str(Path(__file__).parents[2] / "examples" / "fours.py"))
    lines = dict(rules_text(parse_code("fours:1R")).paragraphs)["Lines"]
    assert lines.endswith("these puzzles change it: “Game 65 in which a line needs four cards.”")
    assert "within a longer line" not in lines


def test_an_imprint_in_a_western_code_page_is_refused_and_not_misprinted(cli):
    Path("imprint.txt").write_text("© 2031 Éditions Noël", "cp1252")
    result = cli("book", "--out", "book.pdf", "--imprint", "imprint.txt")
    assert (result.exit_code, "imprint.txt: some of its letters" in result.stderr) == (2, True)


def test_a_russian_csv_has_the_mark_that_excel_needs(tmp_path):
    for lang, start in (("ru", b"\xef\xbb\xbfnumber,"), ("en", b"number,")):
        save_pack(collection(65, "easy")[:1], tmp_path / "pack.csv", lang=lang)
        assert (tmp_path / "pack.csv").read_bytes().startswith(start)


def test_a_csv_names_each_key_technique(tmp_path):
    puzzles = [logic_puzzles(65)[0], collection(65, "easy", method="luck")[0]]
    save_pack(puzzles, tmp_path / "pack.csv")
    ends = [line.rpartition(",")[2] for line in (tmp_path / "pack.csv").read_text().splitlines()]
    assert ends == ["technique", puzzles[0].logic.technique, ""]


def test_a_book_leaves_out_an_earlier_puzzle_in_any_disguise(cli):
    first, second = (puzzle.code for puzzle in logic_puzzles(65))
    upside_down = "65:" + "/".join(reversed(first[3:].split("/")))
    Path("old.txt").write_text(upside_down.translate(str.maketrans("RYGB", "YGBR")) + "\n")
    run = ["book", "--out", "new.pdf", "--count", 1, "--games", 65]
    run += ["--grades", "easy", "--seed", 3, "--jobs", 1]
    cli(*run)
    assert codes_in("new.jsonl") == [first]
    cli(*run, "--exclude", "old.txt")
    assert codes_in("new.jsonl") == [second]


def test_a_publishers_own_puzzle_goes_into_a_book_if_it_is_sound(tmp_path):
    own, path = opencards.certify(logic_puzzles(65, "medium")[0].code), tmp_path / "own.pdf"
    made = opencards.book(path, include=[own], count=2, games=[52], grades=["easy"], seed=3)
    assert made == [logic_puzzles(52)[0], own]
    for choices, cause in (
        ({"include": [own, own]}, "already in the book"),
        ({"include": [own], "exclude": [own.code]}, "excluded"),
        ({"include": collection(65, "easy", method="luck")[:1]}, "not a logic puzzle"),
        ({"include": [replace(own, par=9)]}, "par is"),
    ):
        with pytest.raises(RecordError, match=cause):
            opencards.book(path, **choices)
    assert codes_in(path.with_suffix(".jsonl")) == [each.code for each in made]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--out", "book.docx"], "in .pdf"),
        (["--out", "nowhere/book.pdf"], "No such file"),
        (["--out", "old.pdf", "--exclude", "old.jsonl"], "old.jsonl: this file is an input"),
        (["--exclude", "old.jsonl"], "old.jsonl, line 1"),
        (["--count", 0], "1 to 1,000"),
        (["--games", "65,48"], "game 48"),
        (["--games", ","], "at least one"),
        (["--grades", "hrad"], "did you mean 'hard'"),
        (["--technique", "partner"], "did you mean 'partners'"),
        (["--technique", "partners", "--grades", "easy"], "not easy"),
    ],
)
def test_bad_flags_of_a_book_are_refused(cli, flags, message):
    Path("old.jsonl").write_text('{"code": "65:9R"}\n')
    result = cli("book", "--out", "book.pdf", *flags)
    assert (result.exit_code, [path.name for path in Path().iterdir()]) == (2, ["old.jsonl"])
    assert message in result.stderr


@pytest.mark.parametrize(("width", "dpi", "pixels"), [("3in", 200, 600), (80, 300, 945), ("5.5cm", 72, 156)])
def test_a_png_has_the_width_and_the_dpi_asked_for(tmp_path, width, dpi, pixels):
    for colour in (False, True):
        for path in save_clippings(
            logic_puzzles(52)[:1], tmp_path, "png", width=width, dpi=dpi, colour=colour
        ):
            with Image.open(path) as image:
                assert (image.width, round(image.info["dpi"][0])) == (pixels, dpi)
                assert any(len(set(ink)) > 1 for _, ink in image.convert("RGB").getcolors(10**6)) == colour


def test_clip_draws_a_whole_pack_with_captions_that_stay_text(cli):
    save_pack([logic_puzzles(65)[0], next(opencards.generate(4, "easy"))], "pack.jsonl")
    for form in ("svg", "pdf"):
        flags = ("--format", form, "--width", "2in", "--first", 7, "--caption", "<b>#{number} & {other}")
        assert cli("clip", "pack.jsonl", "--out", form, *flags).exit_code == 0
        names = [f"{name}-00{number}.{form}" for name in ("answer", "puzzle", "rules") for number in (7, 8)]
        assert sorted(path.name for path in Path(form).iterdir()) == names
    svg = ElementTree.parse("svg/puzzle-007.svg").getroot()
    assert (svg.get("width"), svg[0].text) == ("144pt", "<b>#7 & {other}")
    assert not [each for each in svg.iter() if each.tag.endswith("}text")]  # so it needs no font
    assert PdfReader("pdf/answer-008.pdf").pages[0].mediabox.width == 144
    assert page_texts("pdf/puzzle-008.pdf")[0].startswith("<b>#8 & {other}")
    assert all(words in page_texts("pdf/rules-007.pdf")[0] for words in ("Remove every card", "Panphilov"))
    assert "Capture the enemy king" in page_texts("pdf/rules-008.pdf")[0]
    cli("clip", "pack.jsonl", "--out", "brief", "--format", "pdf", "--brief")
    assert ["take" in page_texts(path)[0] for path in ("pdf/answer-007.pdf", "brief/answer-001.pdf")] == [
        True,
        False,
    ]
    assert "30 to 400 mm" in cli("clip", "pack.jsonl", "--out", "none", "--width", "3").stderr
