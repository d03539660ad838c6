"""From a position of game 52 to the kernels' record, and from their steps back to moves."""

from puzzles.cards import PLAIN_DECK, faces_of
from puzzles.games.game52.referee import Lift, Move52, Position52
from solver.games.game52.kernel import matching, pairing, search, space, steps, survey
from solver.games.game52.kernel.steps import NOWHERE
from solver.kernels import pages
from solver.kernels.bits import mask_of
from solver.kernels.deal import layout
from solver.kernels.jit import Array
from solver.kernels.pages import DETAIL
from solver.kernels.space import register_space
from solver.kernels.workspace import Space
from solver.limits import Limits


class Space52(Space):
    LAYOUT = layout(
        pages.FIELDS,
        space.FIELDS,
        steps.FIELDS,
        matching.FIELDS,
        pairing.FIELDS,
        survey.FIELDS,
        register_space(space),
    )
    EXAMPLE = "52:10R.10Y.10B.10G.,stock=1Y1B1G1R"

    def __init__(self) -> None:
        super().__init__()
        self._faces = memoryview(self.deal["face"])
        self._stock = memoryview(self.deal["stock"])
        self._lister, self._steps = self.memory["lister"], self.memory["frames"]["step"]
        self._setting: object = None

    def write(self, position: Position52) -> None:
        grid, stock, rules = position.grid, position.stock, position.rules
        self._faces[:], self._stock[: len(stock)] = faces_of(grid.at), faces_of(stock)
        self.deal["stock_size"], self._lister["hopeful_only"] = len(stock), False
        if (setting := (rules, grid.ranks)) != self._setting:  # one deal after another seldom changes it
            homes = position.homes
            masks = [mask_of((dark, light)) for dark, light in zip(homes.dark, homes.light, strict=True)]
            self.deal["homes"] = masks + [0] * (32 - len(masks))
            self.deal["chain"], self.deal["ends_with_stock"] = rules.chain == "yes", rules.end == "stock"
            self._setting = setting

    def search(self, limits: Limits) -> int:
        return self.run(search.search, self.table(limits), limits=limits)

    def skip_lost_moves(self) -> None:
        self._lister["hopeful_only"] = True

    def win(self) -> list[Move52]:
        return self._turns(self.found["length"])

    def can_answer_alone(self) -> bool:
        """Without `chain` wins are rare, and the referee has time for them."""
        return not self.deal["chain"]

    def survey(self, table: Array, cards: int, seed: int, deals: Array, rows: Array) -> int:
        return survey.survey(self.memory, table, seed, deals, rows)

    def deal_into(self, deals: Array, cards: int, seed: int) -> None:
        survey.deal_into(self.memory, deals, seed)

    @staticmethod
    def mark_sound(deals: Array, sound: Array) -> None:
        survey.mark_sound(deals, sound)

    def replay_every(self) -> int:
        """Without `chain` wins are rare, so the sample is denser."""
        return super().replay_every() if self.deal["chain"] else 25

    def _last_listed(self, state: list[int], row: list[int]) -> Move52:
        return self._turns(row[DETAIL])[0]

    def _turns(self, length: int) -> list[Move52]:
        moves: list[Move52] = []
        for face, source, target in self._steps[:length].tolist():
            cell = None if target == NOWHERE else target
            if source == NOWHERE:
                moves.append(Move52(PLAIN_DECK[face], cell))
            else:
                moves[-1] = moves[-1]._replace(lifts=(*moves[-1].lifts, Lift(source, cell)))
        return moves
