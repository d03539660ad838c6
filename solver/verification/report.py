"""What a check has found."""

from dataclasses import dataclass, field
from typing import Annotated

from puzzles.language import say
from puzzles.records import NOT_IN_JSON, OPTIONAL, Key, Record


@dataclass
class Verification(Record):
    """`problems` are claims that are false, and `unproved` those that a limit kept from being checked.

    `checked_by` names the method: "replay", "witness", "steps", or the engine that proved a loss again.
    `unchecked` names what a valid record states and this version has no way to check.
    """

    DERIVED = ("valid", "all_problems", "note")

    problems: Annotated[list[str], NOT_IN_JSON] = field(default_factory=list)
    unproved: Annotated[list[str], NOT_IN_JSON] = field(default_factory=list)
    checked_by: str | None = None
    unchecked: list[str] = field(default_factory=list)

    def left_out(self) -> tuple[str, ...]:
        return () if self.unchecked else ("unchecked",)

    @property
    def valid(self) -> bool:
        """Whether every claim was checked, and is true."""
        return not self.all_problems

    @property
    def all_problems(self) -> Annotated[list[str], Key("problems")]:
        return self.problems + self.unproved

    @property
    def claims_nothing(self) -> bool:
        """An honest `unknown` is valid, although there was nothing in it to check."""
        return self.valid and self.checked_by is None

    @property
    def note(self) -> Annotated[str | None, OPTIONAL]:
        return say("claims.nothing") if self.claims_nothing else None

    def __bool__(self) -> bool:
        return self.valid
