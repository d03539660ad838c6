"""What a check has found."""

from dataclasses import dataclass, field

from puzzles.position import Json

NO_CLAIM = "the verdict is unknown and nothing else is claimed, so nothing was checked"


@dataclass
class Verification:
    """`problems` are claims that are false, `unproved` those that a limit kept from being checked."""

    problems: list[str] = field(default_factory=list)
    unproved: list[str] = field(default_factory=list)
    checked_by: str | None = None  # "replay", "witness", or the engine that proved a loss again

    @property
    def valid(self) -> bool:
        return not self.problems and not self.unproved

    @property
    def claims_nothing(self) -> bool:
        """An honest `unknown` is valid, although there was nothing in it to check."""
        return self.valid and self.checked_by is None

    def __bool__(self) -> bool:
        return self.valid

    def to_json(self) -> Json:
        data = {"valid": self.valid, "problems": self.problems + self.unproved, "checked_by": self.checked_by}
        return data | ({"note": NO_CLAIM} if self.claims_nothing else {})
