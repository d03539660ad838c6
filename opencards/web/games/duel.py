"""A game for two at a table."""

from opencards.web.games.host import Example, Host, piece_json
from puzzles.board import CELL_NAMES
from puzzles.games.duels.referee import Duel, Step
from puzzles.position import Json, Position


def corners(game: int, kings: tuple[str, str], **examples: str) -> dict[str, Example]:
    """Each is the cards of a1-d3, whose files are red, yellow, green and blue, and the cells of a move."""

    def example(corner: str, source: str, target: str) -> Example:
        south, north = kings[0], "." if kings[1] in corner else kings[1]
        rows = [f"{south}......{north}", *["........"] * 4, *(f"{row}...." for row in corner.split("/"))]
        return Example(f"{game}:{'/'.join(rows)}", {"from": source, "to": target}, (4, 3))

    return {name: example(*text.split()) for name, text in examples.items()}


class DuelHost(Host):
    LEVELS = ("bot1", "bot2", "bot3", "bot4", "bot5")
    USUAL_LEVEL = "bot3"

    def needs_every_face(self, position: Position) -> bool:
        return position.options.get("decoys") == "yes"

    def ending(self, seen: Duel) -> str:
        if seen.options.get("resigned", "0") != "0":
            return "resigned"
        if seen.WON_ON_SCORE:
            return "stalled" if seen.is_stalled else "settled"
        return "king" if seen.winners else "stalled"

    def step(self, before: Duel, move: Step, after: Duel | None) -> Json:
        if move.source is None or move.target is None:
            return {}
        step: Json = {"piece": piece_json(before.board[move.source][0])}
        if after is None:
            return step
        if before.board[move.target] and len(after.board[move.target]) > 1:
            step["covered"] = piece_json(before.board[move.target][0])
        return step | self.removal(before, after)

    def removal(self, before: Duel, after: Duel) -> Json:
        gone = {
            CELL_NAMES[cell]: piece
            for cell, stack in before.stacks.items()
            for piece in stack
            if piece.owner != before.turn and piece not in after.board[cell]
        }
        return {
            "removed": {cell: piece_json(piece) for cell, piece in gone.items()},
            "decoy": before.may_be_decoy(1 - before.turn)
            and any(piece.down for piece in gone.values())
            and not after.winners,
        }
