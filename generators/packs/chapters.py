"""A book's pages, from its cover to its answers."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby

from generators.generate import puzzles_for
from generators.packs.binding import Heading, bind
from generators.packs.booklet import answer_parts, by_rules, legend_of, rules_parts, section_parts, table_of
from generators.packs.clues import Clues, Instance, clues_of, instances_in, told
from generators.packs.look import Look, Part, part
from generators.packs.rules_text import changed_rules, examples, is_variant, rules_name, rules_text, texts
from generators.packs.typesetting import Picture, directed
from generators.puzzle import Puzzle, reasoned
from generators.recipes import request_for
from puzzles.cards import SUITS, Card
from puzzles.errors import OptionError
from puzzles.language import say
from puzzles.notation import parse_code
from puzzles.position import Position
from solver.reasoning import Chain

_ON_THE_COVER = tuple(Card(value, suit) for value, suit in zip(range(3, 8), "RYGBR", strict=True))
_EXAMPLE_SEED = 2_718_281


def book_pdf(puzzles: Sequence[Puzzle], look: Look, *, answers: bool) -> bytes:
    """`puzzles` are logic puzzles, in rising order. A book without `answers` has no hints either."""
    clues = {puzzle: clues_of(puzzle) for puzzle in puzzles}
    # A book has about this many pages or more, so the narrowest margins need not be tried.
    look = replace(look, page_count=len(puzzles) * (1 + answers) // 4)
    return bind(look, partial(_body, clues, answers), partial(_front, puzzles), front_pages=3)


def _front(puzzles: Sequence[Puzzle], look: Look, headings: list[Heading]) -> Iterator[Part]:
    subtitle, notes = say("book.subtitle", count=len(puzzles)), [say("book.credit")]
    if look.interior:
        yield part("title_page", subtitle=subtitle)
    else:
        games = list(dict.fromkeys(rules_text(group[0].position).name for group in by_rules(puzzles)))
        cards = [look.row([card]) for card in _ON_THE_COVER]
        pictures = [Picture(card, 0.15 * look.paper.width / card.width) for card in cards]
        yield part("cover", subtitle=subtitle, games=games, cards=pictures)
        notes += [say("book.patents"), say("book.made")] if look.imprint is None else []
    lines = (look.imprint or "").strip().splitlines()
    yield part("imprint", lines=[directed(" ".join(line.split())) for line in lines], notes=notes)
    yield part("contents", title=say("book.contents"), entries=headings)


def _body(clues: Mapping[Puzzle, Clues], answers: bool, look: Look) -> Iterator[Part]:
    puzzles = list(clues)
    groups = by_rules(puzzles)
    # A caption names the options only if its game has several pages of rules.
    is_marked = len(groups) > len({puzzle.game for puzzle in puzzles})
    yield from _introduction([group[0].position for group in groups], look, answers)
    for group in groups:
        example = _example(group)
        yield from rules_parts(group[0].position, look, is_marked=is_marked)
        yield from _techniques(group, clues, example, look)
        yield from _worked_example(example, look) if example else ()
    first = 1
    for grade, run in groupby(puzzles, lambda puzzle: puzzle.grade):
        section, title, words = list(run), say(f"book.grade.{grade}"), say(f"book.section.{grade}")
        yield from section_parts(
            title, words, section, [_task(each, is_marked) for each in section], first, look
        )
        first += len(section)
    if answers:
        yield part("chapter", title=say("book.hints"))
        yield part("paragraph", words=say("book.hints_lead"))
        yield from (part("hint", number=n, words=each.hint) for n, each in enumerate(clues.values(), 1))
        yield part("turn_over")
        yield from answer_parts(puzzles, list(clues.values()), look)


def _task(puzzle: Puzzle, is_marked: bool) -> str:
    """A book says once for all that each puzzle has one solution."""
    marks = changed_rules(puzzle.position).values() if is_marked else ()
    return say(
        "words.series", parts=[puzzle.grade_in_words, say("generators.task.par", par=puzzle.par), *marks]
    )


def _introduction(games: Sequence[Position], look: Look, answers: bool) -> Iterator[Part]:
    keys = dict.fromkeys(f"book.one_solution.{rules_name(game)}" for game in games)
    meanings = [say(key) for key in keys if key in texts()]
    yield part("chapter", title=say("book.about.title"))
    for topic in ("cards", "unique", "par", "grades", *["help"] * answers):
        words = say(f"book.about.{topic}.text", meanings=meanings)
        yield part("paragraph", lead=say(f"book.about.{topic}.heading"), words=words)
        if topic == "cards":
            yield look.illustration(
                [look.row([Card(3, suit) for suit in SUITS])], say("book.about.suits"), 1.2
            )


def _chosen(game: Position, name: str) -> Chain | None:
    """The reasoning for one of the chosen examples. They hold under the usual rules alone."""
    code = None if changed_rules(game) or is_variant(game) else examples(game).get(name)
    return reasoned(parse_code(code)) if code else None


def _example(group: Sequence[Puzzle]) -> Chain | None:
    """An easy puzzle under the same rules, which is not in the book."""
    game, codes = group[0].position, {puzzle.code for puzzle in group}
    if chosen := _chosen(game, "puzzle"):
        return chosen
    with suppress(OptionError):  # Some rules leave room for no easy puzzle.
        options = {name: game.options[name] for name in changed_rules(game)}
        made = puzzles_for(request_for(game.game, "easy", _EXAMPLE_SEED, options, "logic"), 3)
        return next((puzzle.reasoning for puzzle in made if puzzle.code not in codes), None)
    return None


def _techniques(
    group: Sequence[Puzzle], clues: Mapping[Puzzle, Clues], example: Chain | None, look: Look
) -> Iterator[Part]:
    """Those that these puzzles use, each with the lowest grade that needs it, and a picture."""
    game = group[0].position
    sources = [("easy", instances_in(example))] if example else []
    sources += [(puzzle.grade, clues[puzzle].instances) for puzzle in group]
    numbers = {puzzle.position: number for number, puzzle in enumerate(clues, 1)}
    if any(instances for _, instances in sources):
        yield part("subheading", title=say("book.technique.title"))
        yield part(
            "paragraph",
            words=say("book.technique.pictures", lead=say(f"book.technique.{rules_name(game)}.lead")),
        )
    for key in (name.removesuffix(".name") for name in texts() if name.endswith(".name")):
        if uses := [(grade, instances[key]) for grade, instances in sources if key in instances]:
            # A puzzle of the book is shown only if no example was chosen, since that gives a step away.
            chosen = _chosen(game, key.rpartition(".")[2])
            shown = (chosen and instances_in(chosen).get(key)) or min(
                (each for _, each in uses), key=_difficulty
            )
            lead = (
                say("book.technique.in_puzzle", number=numbers[shown.position])
                if shown.position in numbers
                else None
            )
            lead = say("book.key.later", lead=lead or "") if shown.is_late else lead
            yield part(
                "technique",
                name=say(f"{key}.name"),
                note=say("book.technique.first_in", grade=uses[0][0]),
                words=say(f"{key}.text"),
                scene=look.picture(look.board(shown.position, marked=shown.cells), 0.7),
                key={"lead": lead, "steps": shown.steps},
            )


def _difficulty(instance: Instance) -> tuple[int, ...]:
    return instance.is_in_trial, instance.is_late, len(instance.steps), len(instance.position.grid.cards())


def _worked_example(proof: Chain, look: Look) -> Iterator[Part]:
    position = proof.reasoner.position
    played = zip(position.replay(proof.moves), proof.moves, strict=False)
    yield part("subheading", title=say("book.example.title"), on_new_page=True)
    yield look.illustration([look.board(position)], None)
    yield part("reasoning", told=told(proof.steps))
    yield part(
        "solution",
        lead=say("book.example.moves", conclusion=proof.text, legend=legend_of(position)),
        played=table_of(position, proof.moves, [before.describe(move) for before, move in played]),
        scene=look.picture(look.diagram(position, proof.moves), look.paper.answer_zoom),
    )
