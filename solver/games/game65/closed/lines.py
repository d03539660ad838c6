"""What a turned card of game 65 can remove, found by sliding masks over the board.

The open solver lists a deal's lines before it starts. A rollout learns its cards one at a time, so cannot.
"""

from solver.kernels.bits import (
    NOT_FILE_A,
    NOT_FILE_H,
    Mask,
    bit,
    first,
    first_bit,
    int64,
    shift_down,
    size,
    without_first,
)
from solver.kernels.deal import Fields, Read, Written, words
from solver.kernels.jit import kernel

FIELDS: Fields = {
    "deal": words("board single overlay"),
    # `of_value` starts at index 8, so that a run can look past both ends.
    "faces": [*words("face", 64), *words("of_suit", 4), *words("of_value", 24)],
    # For each removal: the cards that go, and the cell on which the turned card makes its line.
    "removals": [*words("lines", 16), *words("removed target", 64 * 16)],
}

_STRIDE = (1, 8, 9, 7)
_AFTER_FORTH = (NOT_FILE_A, -1, NOT_FILE_A, NOT_FILE_H)
_AFTER_BACK = (NOT_FILE_H, -1, NOT_FILE_H, NOT_FILE_A)
_SUIT = 3  # the kinds of line 0, 1 and 2 are those whose values change by -1, 0 and 1


@kernel
def _forth(cells: Mask, way: int) -> Mask:
    return cells << _STRIDE[way] & _AFTER_FORTH[way]


@kernel
def _back(cells: Mask, way: int) -> Mask:
    return shift_down(cells, _STRIDE[way]) & _AFTER_BACK[way]


@kernel
def show(faces: Written, cell: int, face: int) -> None:
    faces.face[cell] = face
    faces.of_suit[face & 3] |= bit(cell)
    faces.of_value[8 + (face >> 2)] |= bit(cell)


@kernel
def _targets(faces: Read, face: int, up: Mask) -> Mask:
    """The cells on which this face would be in a line with the cards of `up`."""
    value = 8 + (face >> 2)
    suit, same = faces.of_suit[face & 3] & up, faces.of_value[value] & up
    above, below = faces.of_value[value + 1] & up, faces.of_value[value - 1] & up
    higher, lower = faces.of_value[value + 2] & up, faces.of_value[value - 2] & up
    targets = 0
    for way in range(4):
        for near, far, across in (
            (suit, suit, suit),
            (same, same, same),
            (above, higher, below),
            (below, lower, above),
        ):
            targets |= _forth(near & _forth(far, way), way) | _back(near & _back(far, way), way)
            targets |= _forth(near, way) & _back(across, way)
    return targets


@kernel
def _fitting(faces: Read, face: int, kind: int, steps: int) -> Mask:
    if kind == _SUIT:
        return int64(faces.of_suit[face & 3])
    return int64(faces.of_value[8 + (face >> 2) + (kind - 1) * steps])


@kernel
def _find_lines(faces: Read, removals: Written, face: int, target: Mask, up: Mask) -> int:
    """Fill `removals.lines` with the longest line of each kind and way through `target`, and count them."""
    found = 0
    for way in range(4):
        if not (_forth(target, way) | _back(target, way)) & up:
            continue
        for kind in range(4):
            line = ahead = behind = target
            steps = int64(0)
            while ahead | behind:
                steps += 1
                ahead = _forth(ahead, way) & up & _fitting(faces, face, kind, steps)
                behind = _back(behind, way) & up & _fitting(faces, face, kind, -steps)
                line |= ahead | behind
            removals.lines[found] = line
            found += size(line) >= 3
    return found


@kernel
def list_removals(deal: Read, faces: Read, removals: Written, turned: int, up: Mask, down: Mask) -> int:
    """List the takes and shifts of `removal=forced`, which are legal under `optional` too, and count them.

    `up` leaves out the turned card, and no line may stand in it.
    """
    face = faces.face[turned]
    targets = _targets(faces, face, up) & deal.board & ~down
    if targets & bit(turned):
        targets = bit(turned)
    elif not deal.overlay:
        targets &= ~up
    rows = 0
    while targets:
        target = first_bit(targets)
        targets = without_first(targets)
        found, cluster = _find_lines(faces, removals, face, target, up), 0
        for index in range(found):
            cluster |= removals.lines[index]
            if _is_longest(removals, found, index) if deal.single else index == found - 1:
                removals.removed[rows] = (removals.lines[index] if deal.single else cluster) & up | bit(
                    turned
                )
                removals.target[rows] = first(target)
                rows += 1
    return rows


@kernel
def _is_longest(removals: Read, found: int, index: int) -> bool:
    """Whether no other line holds this one. Of two that are the same cells, the first counts."""
    line = removals.lines[index]
    for other in range(found):
        if not line & ~removals.lines[other] and (other < index or line != removals.lines[other]):
            return False
    return True


@kernel
def standing_cards(deal: Read, faces: Read, removals: Written, up: Mask) -> Mask:
    """The cards that go if lines are taken until none stands."""
    left = cells = up
    while cells:
        cell = first(cells)
        taken = 0
        for index in range(
            _find_lines(faces, removals, faces.face[cell], bit(cell), left if deal.single else up)
        ):
            if not deal.single:
                taken |= removals.lines[index]
            elif size(removals.lines[index]) > size(taken):
                taken = removals.lines[index]
        left &= ~taken
        cells = without_first(cells) & left if deal.single else without_first(cells)
    return up & ~left
