"""A workspace's memory, in the form that reaches a kernel soonest."""

from functools import cache
from typing import Any

import numba
import numpy as np

_type_of = cache(numba.from_dtype)


class Memory:
    """One numpy record of zeros. Python finds its parts by name, and a kernel gets it as the record.

    numba finds a record's address through its `data`, for which numpy describes every field anew. That
    takes 11 µs for our layouts, longer than most searches of game 52. Here `data` is just the bytes.
    """

    def __init__(self, layout: np.dtype[Any]) -> None:
        records = np.zeros(1, layout)
        self._record, self.data = records[0], records.view(np.uint8).data
        self._numba_type_ = _type_of(layout)

    def __getitem__(self, part: str) -> Any:
        return self._record[part]
