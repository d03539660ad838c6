"""A book's pages, from its cover to its answers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from generators.packs.booklet import Look, Part, answer_parts, by_game, part, rules_parts, section_parts
from generators.packs.clues import every_step, hint, technique_key, told
from generators.packs.rules_text import rules_name, rules_text, texts
from generators.packs.typesetting import Picture, directed
from generators.puzzle import Puzzle, reasoned
from puzzles.cards import SUITS, Card
from puzzles.drawing.cards import face
from puzzles.drawing.shapes import Rect, Scene, palette_of
from puzzles.language import say
from puzzles.notation import parse_code
from puzzles.position import Position
from solver.reasoning import Chain

_ON_THE_COVER = tuple(Card(value, suit) for value, suit in zip(range(3, 8), "RYGBR", strict=True))


def book_pdf(puzzles: Sequence[Puzzle], look: Look, *, answers: bool) -> bytes:
    """`puzzles` are logic puzzles, in rising order. A book without `answers` has no hints either."""
    proofs = {puzzle: puzzle.reasoning for puzzle in puzzles}
    # A book has about this many pages or more, so a thick one is seldom set twice.
    look = replace(look, page_count=len(puzzles) // 2)
    return look.pdf(lambda look: _book_parts(puzzles, proofs, look, answers))


def _book_parts(
    puzzles: Sequence[Puzzle], proofs: dict[Puzzle, Chain | None], look: Look, answers: bool
) -> list[Part]:
    games = [group[0].position for group in by_game(puzzles)]
    parts = [*_front(puzzles, look), *_introduction(games, look, answers)]
    for group in by_game(puzzles):
        game, graded = group[0].position, [(each.grade, proofs[each]) for each in group]
        example = _example(game)
        parts += [*rules_parts(group, look), *_techniques(game, [("easy", example), *graded])]
        parts += _worked_example(example, look) if example else []
    first = 1
    for grade, run in groupby(puzzles, lambda puzzle: puzzle.grade):
        section, title, words = list(run), say(f"book.grade.{grade}"), say(f"book.section.{grade}")
        parts += section_parts(title, words, section, first, look, in_book=True)
        first += len(section)
    if answers:
        parts += [
            part("chapter", title=say("book.hints")),
            part("paragraph", words=say("book.hints_lead")),
            part("hints", entries=[(n, hint(proof)) for n, proof in enumerate(proofs.values(), 1) if proof]),
            part("turn_over"),
            *answer_parts(puzzles, list(proofs.values()), look),
        ]
    return parts


def _front(puzzles: Sequence[Puzzle], look: Look) -> Iterator[Part]:
    subtitle = say("book.subtitle", count=len(puzzles))
    if look.interior:
        yield part("title_page", subtitle=subtitle)
    else:
        games = [rules_text(group[0].position).name for group in by_game(puzzles)]
        cards = [_row_of([card], look) for card in _ON_THE_COVER]
        pictures = [Picture(card, 0.15 * look.paper.width / card.width) for card in cards]
        yield part("cover", subtitle=subtitle, games=games, cards=pictures)
    if look.imprint is None:
        yield part("imprint", lines=None, notes=[say("book.credit"), say("book.patents"), say("book.made")])
    else:
        lines = [directed(" ".join(line.split())) for line in look.imprint.strip().splitlines()]
        yield part("imprint", lines=lines, notes=[say("book.credit")])
    yield part("contents", title=say("book.contents"))


def _row_of(cards: Sequence[Card], look: Look) -> Scene:
    palette = palette_of(colour=look.colour)
    faces = (face(card, Rect(1 + 64 * place, 1, 54, 72), palette) for place, card in enumerate(cards))
    return Scene(64 * len(cards) - 8, 74, "", tuple(shape for shapes in faces for shape in shapes))


def _introduction(games: Sequence[Position], look: Look, answers: bool) -> Iterator[Part]:
    meanings = [say(key) for game in games if (key := f"book.one_solution.{rules_name(game)}") in texts()]
    yield part("chapter", title=say("book.about.title"))
    for topic in ("cards", "unique", "par", "grades", *["help"] * answers):
        words = say(f"book.about.{topic}.text", meanings=meanings)
        yield part("paragraph", lead=say(f"book.about.{topic}.heading"), words=words)
        if topic == "cards":
            suits = _row_of([Card(3, suit) for suit in SUITS], look)
            yield look.illustration(suits, say("book.about.suits"), zoom=1.2)


def _techniques(game: Position, proofs: Sequence[tuple[str, Chain | None]]) -> Iterator[Part]:
    """Those that these puzzles use, each with the lowest grade that needs it."""
    needed: dict[str, str] = {}
    for grade, proof in proofs:
        for key in filter(None, map(technique_key, every_step(proof.steps if proof else ()))):
            needed.setdefault(key, grade)
    if needed:
        yield part("subheading", title=say("book.technique.title"))
        yield part("paragraph", words=say(f"book.technique.{rules_name(game)}.lead"))
    for key in (name.removesuffix(".name") for name in texts() if name.endswith(".name")):
        if key in needed:
            note = say("book.technique.first_in", grade=needed[key])
            yield part("paragraph", lead=say(f"{key}.name"), note=note, words=say(f"{key}.text"))


def _example(game: Position) -> Chain | None:
    if (code := rules_text(game).puzzle) is None:
        return None
    position = parse_code(code)
    return reasoned(position)


def _worked_example(proof: Chain, look: Look) -> Iterator[Part]:
    position = proof.reasoner.position
    played = zip(position.replay(proof.moves), proof.moves, strict=False)
    yield part("subheading", title=say("book.example.title"))
    yield look.illustration(look.board(position))
    yield part("reasoning", told=told(proof.steps))
    lead = say("book.example.moves", conclusion=proof.text)
    yield part("solution", lead=lead, words=[before.describe(move) for before, move in played])
    yield look.illustration(
        look.diagram(position, proof.moves), say(f"book.diagram.{rules_name(position)}"), 0.7
    )
