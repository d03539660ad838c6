"""A record is declared once, as a dataclass. Its JSON, its reading and its checks of type follow from that.

    @dataclass(frozen=True)
    class Game(Record):
        FORMAT = 1
        DERIVED = ("outcome",)

        start: Annotated[Position, CODE]
        moves: Annotated[tuple[Any, ...], MOVES]
        seed: Count
        note: Annotated[str | None, OPTIONAL] = None

        @property
        def outcome(self) -> str: ...

msgspec checks the types, and never takes true or 1.0 for 1. A key may be missing if its field has a default.
"""

import dataclasses
import inspect
import sys
from collections.abc import Callable, Collection, Mapping
from operator import attrgetter
from pkgutil import resolve_name
from types import UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    NamedTuple,
    Self,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

import msgspec

from puzzles.board import CELL_NAMES, parse_cell
from puzzles.cards import parse_card
from puzzles.errors import InputError, NotationError, RecordError, checked_language, quoted
from puzzles.language import in_language, say

T = TypeVar("T")
Json = dict[str, Any]
Count = Annotated[int, msgspec.Meta(ge=0)]
Amount = Annotated[float, msgspec.Meta(ge=0, le=sys.float_info.max)]


@dataclasses.dataclass(frozen=True)
class Key:
    """How a field goes into JSON, if not as it is. Several may annotate one field.

    `write` and `read` turn one value, or each item of a tuple or a set, to and from the JSON type `holds`.
    """

    name: str | None = None
    holds: Any = None
    write: Callable[[Any], Any] | None = None
    read: Callable[[Any], Any] | None = None
    optional: bool = False  # The key is left out when the value is None, or is the field's default.
    inline: bool = False  # The value's own keys stand among the record's. They are not read back.


OPTIONAL = Key(optional=True)
INLINE = Key(optional=True, inline=True)
NOT_IN_JSON = Key(name="")
CELL = Key(holds=str, write=CELL_NAMES.__getitem__, read=parse_cell)
CARD = Key(holds=str, write=str, read=parse_card)
CODE = Key("code", str, attrgetter("code"), lambda code: resolve_name("puzzles.notation:parse_code")(code))
MOVES = Key(holds=dict, write=lambda move: move_json(move))  # The record's position reads them.


class Record:
    """The base of a dataclass that is written and read as JSON."""

    FORMAT: ClassVar[int | None] = None  # If set, it is written as "format", and no other is read.
    DERIVED: ClassVar[tuple[str, ...]] = ()  # These properties are written too, and are never read back.

    def to_json(self, lang: str = "en") -> Json:
        """As a dict for `json.dumps`, with its sentences in "en" or "ru"."""
        data = as_json(self, lang)
        for key in self.left_out():
            del data[key]
        return data

    def left_out(self) -> Collection[str]:
        # A record overrides this if one key is there only for some values of another.
        return ()

    @classmethod
    def from_json(cls, data: object, **given: Any) -> Self:
        """The record that `to_json` wrote, or a `RecordError` that names the key at fault."""
        return read(cls, data, **given)


def as_json(record: Any, lang: str = "en") -> Json:
    """The JSON of a dataclass or a named tuple."""
    version = getattr(record, "FORMAT", None)
    data: Json = {} if version is None else {"format": version}
    if lang != "en":
        checked_language(lang)
    for name, key, write, optional, inline, default, _, _, _ in _fields(type(record)):
        value = getattr(record, name)
        if optional and (value is None or value == default):
            continue
        if inline:
            data.update(_written(value, write, lang))
        else:
            data[key] = _written(value, write, lang)
    return data


def move_json(move: Any) -> Json:
    """A move's fields, unless it has a `to_json` of its own."""
    return move.to_json() if hasattr(move, "to_json") else as_json(move)


def read(kind: type[T], data: object, **given: Any) -> T:
    """A dataclass or a named tuple from its JSON. `given` has fields that are not to be read from there."""
    if not isinstance(data, Mapping):
        raise RecordError(say("records.no_object", text=quoted(data)))
    if (known := getattr(kind, "FORMAT", None)) and (stated := value_in(data, "format", int)) != known:
        raise RecordError(say("records.format", stated=stated, known=known))
    values = dict(given)
    for field in _fields(kind):
        is_derived = field.name in getattr(kind, "DERIVED", ())
        if field.name in given or (field.key not in data and field.default is not _REQUIRED):
            continue
        value = value_in(data, field.key, field.holds)
        if not is_derived:
            values[field.name] = _read_items(field, value, values.values())
    return kind(**values)


def read_move(kind: type[T], data: Mapping[str, Any]) -> T:
    """The move that `move_json` wrote, or a `NotationError`. A key that is null may be left out."""
    keys = [field.key for field in _fields(kind)]
    if not data.keys() <= set(keys):
        raise NotationError(say("records.move_keys", keys=[f'"{key}"' for key in keys]))
    nulls = {field.key: None for field in _fields(kind) if field.default is _REQUIRED}
    try:
        return read(kind, {**nulls, **data})
    except RecordError as error:
        raise NotationError(error.message) from None


def check_types(kind: type, data: Mapping[str, Any]) -> None:
    """Refuse a wrong type in any key of this kind of record. Keys may be missing."""
    for field in _fields(kind):
        if field.key in data and not field.inline:
            value_in(data, field.key, field.holds)


def value_in(data: Mapping[str, Any], key: str, kind: Any) -> Any:
    """The value of one key, which must be there and be of this type."""
    if key not in data:
        raise RecordError(say("records.no_key", key=key))
    try:
        return msgspec.convert(data[key], kind)
    except (msgspec.ValidationError, OverflowError, UnicodeError) as error:
        raise RecordError(
            say("records.bad_value", key=key, text=quoted(data[key]), cause=str(error))
        ) from None


class _Field(NamedTuple):
    name: str
    key: str
    write: Callable[[Any], Any] | None
    optional: bool
    inline: bool
    default: Any
    holds: Any  # This is its type in JSON.
    container: Callable[[Any], Any] | None
    read: Callable[[Any], Any] | None


_REQUIRED = inspect.Parameter.empty
_COLLECTIONS = {tuple, list, frozenset, set}  # A named tuple, such as a card, is one value.
_FIELDS: dict[type, list[_Field]] = {}


def _fields(kind: type) -> list[_Field]:
    if kind in _FIELDS:
        return _FIELDS[kind]
    hints = get_type_hints(kind, include_extras=True)
    declared = [
        _field(name, hints.get(name, Any), parameter.default)
        for name, parameter in inspect.signature(kind).parameters.items()
    ]
    for name in getattr(kind, "DERIVED", ()):
        getter = getattr(kind, name)
        hints = get_type_hints(getattr(getter, "fget", None) or getter.func, include_extras=True)
        declared.append(_field(name, hints["return"], None))
    return _FIELDS.setdefault(kind, [field for field in declared if field.key])


def _field(name: str, hint: Any, default: Any) -> _Field:
    keys = [mark for mark in getattr(hint, "__metadata__", ()) if isinstance(mark, Key)]
    how = Key(
        **{part: value for key in keys for part, value in vars(key).items() if value not in (None, False)}
    )
    item = holds = hint.__origin__ if keys and len(keys) == len(hint.__metadata__) else hint
    if may_be_null := get_origin(item) in (Union, UnionType) and type(None) in get_args(item):
        item = get_args(item)[0]
    if container := get_origin(item) if get_origin(item) in (tuple, list, frozenset) else None:
        item = get_args(item)[0]
    if how.holds is None and isinstance(item, type) and issubclass(item, Record):
        how = dataclasses.replace(how, holds=dict, read=item.from_json)
    if how.holds is not None:
        holds = tuple[how.holds, ...] if container else how.holds  # type: ignore[name-defined]
        holds = holds | None if may_be_null else holds
    key = name if how.name is None else how.name
    return _Field(name, key, how.write, how.optional, how.inline, default, holds, container, how.read)


def _written(value: Any, write: Callable[[Any], Any] | None, lang: str) -> Any:
    if value is None:
        return None
    if type(value) in _COLLECTIONS:
        items = value if isinstance(value, tuple | list) else sorted(value)
        return list(map(write, items)) if write else [_written(item, None, lang) for item in items]
    if write:
        return write(value)
    if isinstance(value, str):
        return value if lang == "en" else in_language(value, lang)
    if isinstance(value, int | float):
        return value
    if isinstance(value, Record):
        return value.to_json(lang)
    if isinstance(value, Mapping):
        return {key: _written(item, None, lang) for key, item in value.items()}
    if dataclasses.is_dataclass(value):
        return as_json(value, lang)
    if isinstance(value, tuple):
        return [_written(item, None, lang) for item in value]
    return msgspec.to_builtins(value)


def _read_items(field: _Field, value: Any, earlier: Collection[Any]) -> Any:
    read_one = field.read
    if field.write is MOVES.write:
        read_one = next(each for each in earlier if hasattr(each, "parse_move")).parse_move
    if read_one is None or value is None:
        return value
    try:
        if not field.container:
            return read_one(value)
        if len(items := field.container(map(read_one, value))) < len(value):
            raise RecordError(say("records.repeated"))
        return items
    except InputError as error:
        if field.key == "code" or field.write is MOVES.write:
            raise
        raise RecordError(say("records.within", key=field.key, cause=error.message)) from None
