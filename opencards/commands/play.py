"""`play`, `replay` and `match`."""

import secrets
import sys
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from opencards.commands.arguments import (
    Source,
    any_game_flag,
    every_rule_flag,
    json_flag,
    lang_flag,
    names_in,
    position_argument,
    shape_flags,
)
from opencards.commands.output import DONE, echo, language, print_board, print_json, to_json
from opencards.commands.packs import method_flag
from opencards.progress import progress
from puzzles.faces import faces_in_use
from puzzles.files import atomic_writer
from puzzles.games.plugins import own_games
from puzzles.games.registry import BY_THE_BOOK, DEFAULT_GAME
from puzzles.language import say, translated
from puzzles.notation.ordinary import has_ordinary_cards
from puzzles.position import GameName, Position

if TYPE_CHECKING:
    from opencards.play.game_record import Game


@click.command("play")
@position_argument()
@click.option(
    "--players", metavar="NAMES", help="Who sits at each seat, such as human,bot or human,mine.py:player."
)
@click.option("--save", metavar="FILE", help="Keep the game in this new file, move by move.")
@click.option("--resume", metavar="FILE", help="Go on with a saved game.")
@click.option(
    "--at-table", is_flag=True, help="Play --game by the book with real cards, and type them as you see them."
)
@method_flag
@lang_flag
def play_command(
    source: Source,
    players: str | None,
    save: str | None,
    resume: str | None,
    at_table: bool,
    method: str | None,
) -> int:
    """Play any game in the terminal, with undo, hints and saving.

    With no position it is today's logic puzzle. Games 65 and 52 for several players are played closed.

    With real cards, give --at-table or a position with unknown cards. You are then asked for each card as it
    comes up, and the game is saved as it goes.
    """
    from opencards.play.game_record import HUMAN, Game, read_games
    from opencards.play.real_table import TablePrompt, ask_for_layout
    from opencards.play.terminal import PlayPrompt
    from solver.players.roster import named_players, player_named

    names = named_players(names_in(players or ""))
    if resume and (source.is_given or source.rules or method or at_table):
        raise click.UsageError("--resume takes the position and the players from its file")
    if save and save != resume and Path(save).exists():
        raise click.UsageError(f"{save} exists already: go on with --resume, or choose another name")
    if resume:
        game, *others = read_games(resume)
        if others and not save:
            raise click.UsageError(f"{resume} holds several games: add --save FILE to go on with the first")
        if names and names != game.players:
            raise click.UsageError(f"--resume takes the players from its file: {','.join(game.players)}")
        game.players = names or game.players  # the file has only the name of a user's own player
    else:
        game = _new_game(_closed_deal(source) if at_table else source, names, method)
    for name in set(game.players) - {HUMAN}:
        player_named(name, game.start)
    if at_table:
        if (typed := ask_for_layout(game.start, _ask, echo)) is None:
            return DONE
        game = Game(typed.start, game.players, game.seed, ordinary=typed.ordinary)
    kind = TablePrompt if game.is_real else PlayPrompt
    prompt = kind(game, save or _saved_game(resume), click.echo, print_board, language())
    if isinstance(prompt, TablePrompt):
        prompt.has_typed_layout = at_table and bool(game.start.grid.cards())
    prompt.help()
    echo()
    prompt.advance()
    while (line := _ask(prompt.text)) is not None:
        with faces_in_use(ordinary=prompt.ordinary):
            prompt.run_line(line)
    return DONE


def _closed_deal(source: Source) -> Source:
    """Any deal by the book's rules that has hidden cards. It shows where the real ones lie."""
    if source.text is not None or source.seed is not None or source.has_fixed_start:
        raise click.UsageError(
            "--at-table asks for the cards of a solitaire: give only its --game, --size and rules"
        )
    if source.rules.get("face", "").lower() == "up":
        raise click.UsageError("--at-table is for hidden cards, so leave out --face up")
    source = replace(source, seed=0, rules={BY_THE_BOOK: "yes"} | source.rules)
    return source if source.position().IS_CLOSED else replace(source, rules=source.rules | {"face": "down"})


def _saved_game(path: str | None) -> str | None:
    """A solution or a puzzle can be resumed too, but only a saved game may be written over."""
    from opencards.inputs import read_records
    from opencards.play.game_record import KIND

    return path if path and path != "-" and next(read_records(path))[1].get("kind") == KIND else None


def _ask(prompt: str) -> str | None:
    """None if the player quits."""
    try:
        if sys.stdin.isatty() and sys.platform != "win32":
            import readline  # noqa: F401  # importing it gives the prompt editing and history
        line = input(translated(prompt, language()))
    except EOFError:
        return None
    except UnicodeError:
        return "?"
    return None if line.strip().lower() in ("quit", "exit", "q") else line


def _new_game(source: Source, names: tuple[str, ...], method: str | None) -> "Game":
    from opencards.play.game_record import HUMAN, Game

    if len(names) == 1 and names[0].isdigit():
        names = (HUMAN,) * min(int(names[0]), 99)
    if len(names) > 1:
        source = replace(source, rules=source.rules | {"players": str(len(names))})
    start = _start_of(source, method)
    default = (HUMAN, *["bot"] * (start.players - 1))
    return Game(
        start, names or default, source.seed or secrets.randbelow(10**9), ordinary=_is_ordinary(source)
    )


def _is_ordinary(source: Source) -> bool:
    """Whether the position was written in ordinary cards. A pipe cannot be read a second time."""
    from opencards.inputs import read_text

    text = source.text or ""
    if text and not source.is_spelt:
        text = read_text(text) if Path(text).is_file() else ""
    return has_ordinary_cards(text)


def _start_of(source: Source, method: str | None) -> Position:
    has_daily = not source.has_fixed_start and source.game not in [kind.game for kind in own_games()]
    is_given = source.text is not None or source.seed is not None
    if is_given or source.rules or source.size or source.cards is not None or not has_daily:
        if method:
            raise click.UsageError(
                "--method is for today's puzzle, so it cannot go with a position or a deal"
            )
        return (source if is_given else replace(source, seed=secrets.randbelow(10**9))).position()
    from generators.daily import daily

    puzzle = daily(game=source.game or DEFAULT_GAME, method=method)
    echo(say("playing.today", grade=puzzle.grade_in_words))
    return puzzle.position


@click.command("replay")
@click.argument("file")
@click.option("--boards", is_flag=True, help="Show the board after each move.")
@lang_flag
def replay_command(file: str, boards: bool) -> int:
    """Go through a saved game, the record of a match, or a solution, move by move."""
    from opencards.play.game_record import read_games

    for game in read_games(file):
        print_board(game.start)
        for index, after in enumerate(game.positions[1:]):
            echo(game.step(index))
            if boards:
                print_board(after)
        echo(game.standing)
        echo()
    return DONE


@click.command("match")
@any_game_flag
@click.option("--players", metavar="NAMES", default="bot,random", show_default=True, help="Computer players.")
@click.option(
    "--games", type=click.IntRange(1), metavar="N", default=100, show_default=True, help="Games to play."
)
@click.option(
    "--seed", type=int, default=0, show_default=True, help="Fixes the deals and the players' choices."
)
@shape_flags
@every_rule_flag()
@click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", default=1, show_default=True, help="Processes."
)
@click.option("--record", metavar="FILE", help="Write every game, as JSON Lines, for `replay` and `verify`.")
@json_flag
def match_command(
    game: GameName | None,
    players: str,
    games: int,
    rules: dict[str, Any],
    record: str | None,
    as_json: bool,
    **deals: Any,
) -> int:
    """Let computer players play each other, changing seats.

    Every game has the players random, greedy and bot. The games for two also have bot1 to bot5.
    A function of your own, from a view to a move, is FILE_OR_MODULE:NAME.
    """
    if record == "-":
        raise click.UsageError(
            "--record needs the name of a file, because the result goes to standard output"
        )
    from opencards.play.matches import match

    with progress("game", games) as advance, atomic_writer(record) if record else nullcontext() as stream:

        def each_game(played: "Game") -> None:
            if stream:
                stream.write(f"{to_json(played.to_json())}\n".encode())
            advance(1)

        result = match(
            game or DEFAULT_GAME, names_in(players), games=games, each_game=each_game, **deals, **rules
        )
    if as_json:
        print_json(result.to_json())
    else:
        click.echo(result)
    return DONE
