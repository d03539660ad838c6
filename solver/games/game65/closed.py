"""The kernels for best scores of game 65, and for the game with cards face down.

In order: which removals a closed game allows; the search for the fewest cards left; and rollouts, with the
search for lines that they need.
"""

from solver.games.game65.moves import (
    LEVELS,
    TAKE,
    count_ways,
    doomed_cards,
    list_slots,
    score_moves,
    try_best,
    turn_page,
)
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
from solver.kernels.chance import STREAM, add_rollout, random_bits, shuffle
from solver.kernels.deal import LINES_FIRST, LOST, STOPPED, WON, Fields, Read, Written, must_stop, words
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.table import clear_table, known_lost, remember_lost

# --- Closed game 65 with its cards known, as a search over removals alone.
#
# A win need turn a card only just before the move that removes it. Take any win and put off every other turn:
# each removal is then made with fewer cards face up, and those cards could only have stood in a line that
# barred it or enlarged it. So the cards that show are always those that showed at the start and are still
# there, a state is just the board, and a move is one of the open game with optional removal that passes
# `can_be_turned`.

# `shown` and `turned` are masks of the start. The lister of the open game must not see `closed_forced`.
TURNING_FIELDS: Fields = {"deal": words("shown turned closed closed_forced")}


@kernel
def drop_closed_slots(deal: Read, slots: Written) -> None:
    """Take out of level 0 what no closed game can use, so that the pruning rules see more."""
    for slot in range(slots.standing[0], slots.count[0]):
        slots.fits[0, slot] &= ~deal.shown | deal.turned
        for line in range(slots.standing[0] if deal.closed_forced else 0):
            if not slots.fixed[0, line] & ~slots.fixed[0, slot]:
                slots.fits[0, slot] = 0


@kernel
def can_be_turned(
    deal: Read, slots: Read, budget: Written, level: int, board: Mask, cards: Mask, detail: int
) -> bool:
    """Whether the face-down ones of `cards` can be turned in an order that ends with this move."""
    up = deal.shown & board
    turned = deal.turned if board == slots.cards else 0
    if detail == TAKE:
        return not deal.closed_forced or _can_take(deal, slots, level, up, cards, turned)
    source, target = bit(detail >> 6), bit(detail & 63)
    if source & up and (source != turned or cards & ~up):
        return False
    return not deal.closed_forced or _can_shift(deal, slots, budget, level, up, cards, source, target)


@kernel
def _enlarges(deal: Read, line: Mask, take: Mask) -> bool:
    joins = not take & ~line if deal.single else take & line != 0
    return joins and line & ~take != 0


@kernel
def _can_take(deal: Read, slots: Read, level: int, up: Mask, cards: Mask, turned: Mask) -> bool:
    # A card that makes a line goes at once, so the last to be turned must be in every new line.
    last = fresh = cards & ~up
    for slot in range(slots.standing[level]):
        line = slots.fixed[level, slot]
        if line & ~(up | cards):
            continue
        if _enlarges(deal, line, cards) or (
            line & turned and not line & ~up and (fresh or not cards & turned)
        ):
            return False
        if line & fresh:
            last &= line
    return last != 0 or not fresh


@kernel
def _can_shift(
    deal: Read, slots: Read, budget: Written, level: int, up: Mask, cards: Mask, source: Mask, target: Mask
) -> bool:
    for slot in range(slots.standing[level]):
        if not slots.fixed[level, slot] & ~(up | cards):
            return False
    if not up & ~cards:
        return True
    budget.work += slots.count[level] >> 1
    for slot in range(slots.standing[level], slots.count[level]):
        fixed = slots.fixed[level, slot]
        is_made = slots.target[level, slot] == target and slots.fits[level, slot] & source != 0
        if (
            is_made
            and not fixed & ~(up | cards)
            and _enlarges(deal, fixed | target, cards & ~source | target)
        ):
            return False
    return True


# --- Branch and bound for the fewest cards left in game 65, restarted with a growing allowance of nodes.

SHORTFALL_FIELDS: Fields = {
    "path": words("detail", LEVELS),
    "found": [*words("best floor"), *words("best_cards best_detail", LEVELS)],
}

_FIRST_ALLOWANCE = 30
_LINES_FIRST_ALLOWANCE = 3000


@entry
def search(memory: Record, table: Array, pages: Array, to_beat: int, floor: int) -> int:
    """Look for play that leaves fewer than `to_beat` cards, given that none leaves fewer than `floor`.

    Unless it is STOPPED, no play leaves fewer than `found.best`.
    """
    deal, slots, lister, found, budget = memory.deal, memory.slots, memory.lister, memory.found, memory.budget
    budget.nodes = memory.order.noise.state = lister.skip = lister.sampling = lister.ahead = found.length = 0
    found.best = to_beat
    clear_table(table, deal.techniques)
    list_slots(deal, slots, budget)
    if deal.closed:
        drop_closed_slots(deal, slots)
    found.floor = max(floor, size(doomed_cards(deal, slots, budget, 1, slots.cards)))
    # With optional removal each line is a cluster. Lines are far fewer, and mostly do as well.
    lines_first = not deal.single and not deal.forced and deal.techniques & LINES_FIRST != 0
    allowance = _FIRST_ALLOWANCE
    while found.best > found.floor:
        lister.by_lines = deal.single or lines_first
        status = _descend(memory, table, pages, budget.nodes + allowance)
        if status == LOST and not lines_first:
            return LOST
        if status == STOPPED and must_stop(budget):
            return STOPPED
        lines_first = lines_first and status != LOST and allowance < _LINES_FIRST_ALLOWANCE
        allowance += allowance // 6
    return WON


@kernel
def _descend(memory: Record, table: Array, pages: Array, node_limit: int) -> int:
    """The table holds boards that cannot beat `found.best`, which stays true because that only falls."""
    deal, slots, lister = memory.deal, memory.slots, memory.lister
    path, found, budget = memory.path, memory.found, memory.budget
    path.board[0] = slots.cards
    depth, entering = 0, True
    while depth >= 0:
        board, page = path.board[depth], pages[depth]
        if entering:
            entering = False
            if size(board) < found.best:
                _keep_path(path, found, depth)
                if found.best <= found.floor:
                    return WON
            budget.nodes += 1
            if known_lost(table, board, lister.by_lines):
                depth -= 1
                continue
            path.untried[depth] = path.next_page[depth] = 0
            # Doomed cards are left at the end of any play, so their number is a lower bound.
            if size(doomed_cards(deal, slots, budget, depth + 1, board)) < found.best:
                _fill_page(memory, page, depth)
        elif not path.untried[depth] and path.next_page[depth]:
            _fill_page(memory, page, depth)
        if must_stop(budget):
            return STOPPED
        if path.untried[depth]:
            if budget.nodes > node_limit:
                return STOPPED
            detail = path.detail[depth] = try_best(path, page, depth)
            budget.work += 10 + (path.untried[depth] >> 1)
            cards = board & ~path.board[depth + 1]
            if not deal.closed or can_be_turned(deal, slots, budget, depth + 1, board, cards, detail):
                depth += 1
                entering = True
        elif not path.next_page[depth]:
            remember_lost(table, board, lister.by_lines)
            depth -= 1
    return LOST


@kernel
def _keep_path(path: Read, found: Written, depth: int) -> None:
    found.best, found.length = size(path.board[depth]), depth
    for step in range(depth):
        found.best_cards[step] = path.board[step] & ~path.board[step + 1]
        found.best_detail[step] = path.detail[step]


@kernel
def _fill_page(memory: Record, page: Array, depth: int) -> None:
    order, path, budget = memory.order, memory.path, memory.budget
    path.untried[depth] = turn_page(memory, page, depth)
    count_ways(memory.slots, order, budget, depth + 1)
    score_moves(memory.deal, order, budget, path.board[depth], page, path.untried[depth])


# --- What a turned card of game 65 can remove, found by sliding masks over the board.
#
# The open search lists a deal's lines first. A rollout cannot, because it learns its cards one at a time.

LINE_FIELDS: Fields = {
    "deal": words("board"),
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
def show(deal: Read, faces: Written, cell: int, face: int) -> None:
    faces.face[cell] = face
    faces.of_suit[face & 3] |= bit(cell)
    faces.of_value[8 + (face >> 2)] |= bit(cell)
    if deal.wrap:
        faces.of_value[face >> 2] |= bit(cell)
        faces.of_value[16 + (face >> 2)] |= bit(cell)


@kernel
def hide(faces: Written, cells: Mask) -> None:
    for index in range(24):
        faces.of_suit[index & 3] &= ~cells
        faces.of_value[index] &= ~cells


@kernel
def _targets(faces: Read, face: int, up: Mask) -> Mask:
    """The cells on which this face would be in a three of some kind with the cards of `up`.

    Under the options every line through a cell holds such a three, so no target is missed.
    """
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
def find_lines(deal: Read, faces: Read, removals: Written, face: int, target: Mask, up: Mask) -> int:
    """Fill `removals.lines` with the longest line of each kind and way through `target`, and count them."""
    found = 0
    for way in range(4):
        if not (_forth(target, way) | _back(target, way)) & up:
            continue
        for kind in range(4):
            if not (deal.by_suit if kind == _SUIT else deal.by_value if kind == 1 else deal.by_run):
                continue
            line = ahead = behind = target
            steps = 0
            while ahead | behind:
                steps += 1
                ahead = _forth(ahead, way) & up & _fitting(faces, face, kind, steps)
                behind = _back(behind, way) & up & _fitting(faces, face, kind, -steps)
                line |= ahead | behind
            removals.lines[found] = line
            found += size(line) >= deal.shortest
    return found


@kernel
def list_removals(deal: Read, faces: Read, removals: Written, turned: int, up: Mask, down: Mask) -> int:
    """List the takes and shifts of `removal=forced`, which are legal under `optional` too, and count them.

    `up` leaves out the turned card, and no line may stand in it.
    """
    face = faces.face[turned]
    targets = _targets(faces, face, up) & deal.board & ~down
    if targets & bit(turned) and find_lines(deal, faces, removals, face, bit(turned), up):
        targets = bit(turned)
    elif not deal.overlay:
        targets &= ~up
    rows = 0
    while targets:
        target = first_bit(targets)
        targets = without_first(targets)
        found, cluster = find_lines(deal, faces, removals, face, target, up), 0
        for index in range(found):
            cluster |= removals.lines[index]
            # Single lines are each a removal. A cluster is one, which is whole after the last line.
            if _is_longest(removals, found, index) if deal.single else index == found - 1:
                cells = removals.lines[index] if deal.single else cluster
                removals.removed[rows] = (cells & up) | bit(turned)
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
            find_lines(deal, faces, removals, faces.face[cell], bit(cell), left if deal.single else up)
        ):
            if not deal.single:
                taken |= removals.lines[index]
            elif size(removals.lines[index]) > size(taken):
                taken = removals.lines[index]
        left &= ~taken
        cells = without_first(cells) & left if deal.single else without_first(cells)
    return up & ~left


# --- Rollouts of closed game 65: after each candidate move, a quick policy plays on and sees only what shows.
#
# A search that saw the whole sample would count on turning just the right cards, and so rate alike moves
# that differ much for a blind player. Unknown cards are dealt in the order in which they are turned, and not
# to cells. The odds are the same, and every candidate meets the same cards, which cancels much of the luck.

MOST_MOVES = 256
NO_CELL = -1
# A candidate: the cards that it removes, the cell that it turns, who turns the next card, and who is the
# first that may take the lines which it leaves standing.
REMOVES, TURNS, NEXT_PLAYER, NEXT_TAKER, _LEFT_STANDING = range(5)
# The policy's weights. For a cell to turn: each card or gap beside it, and each face-up card two cells
# away. For a removal: each card that goes, and each face-down or face-up card beside those.
_NEAR_UP, _NEAR_DOWN, _NEAR_EMPTY, _FAR_UP, _CARDS, _LEAVES_DOWN, _LEAVES_UP = range(7)

ROLLOUT_FIELDS: Fields = {
    "deal": [
        *words("up down unknown players mover unseen_count horizon"),
        *words("weights", 7),
        *words("near far", 64),
        *words("taken_before", 8),
    ],
    "trial": [*words("candidates", MOST_MOVES, 5), *words("unseen noise", 64), ("stream", STREAM)],
    # The last rollout. A row of `path` has the cell turned, the cards removed and the target.
    "found": [*words("taken", 8), *words("path", 64, 3)],
}

_WIN_BONUS = 4  # in cards: near the end, being ahead matters more than by how much


@kernel
def _policy_score(deal: Read, cell: int, up: Mask, down: Mask) -> int:
    near, weights = deal.near[cell], deal.weights
    return int64(
        weights[_NEAR_UP] * size(near & up)
        + weights[_NEAR_DOWN] * size(near & down)
        + weights[_NEAR_EMPTY] * size(near & deal.board & ~(up | down))
        + weights[_FAR_UP] * size(deal.far[cell] & up)
    )


@kernel
def _cell_to_turn(deal: Read, trial: Read, up: Mask, down: Mask) -> int:
    best, cells = -(1 << 62), down
    while cells:
        cell = first(cells)
        best = max(best, (_policy_score(deal, cell, up, down) + trial.noise[cell]) * 64 + cell)
        cells = without_first(cells)
    return best & 63


@kernel
def _best_removal(deal: Read, removals: Read, rows: int, up: Mask, down: Mask) -> int:
    best, weights = -(1 << 62), deal.weights
    for row in range(rows):
        cards = removals.removed[row] & up
        worth, staying = weights[_CARDS] * size(cards), up & ~cards
        while cards:
            near = deal.near[first(cards)]
            worth += weights[_LEAVES_DOWN] * size(near & down) + weights[_LEAVES_UP] * size(near & staying)
            cards = without_first(cards)
        best = max(best, worth * 1024 + row)
    return best & 1023


@kernel
def _roll_out(
    deal: Read, faces: Written, removals: Written, trial: Read, found: Written, tally: Array, row: int
) -> None:
    candidate = trial.candidates[row]
    hide(faces, ~deal.up)
    for player in range(deal.players):
        found.taken[player] = deal.taken_before[player]
    found.taken[deal.mover] += size(candidate[REMOVES])
    found.taken[candidate[NEXT_TAKER]] += size(candidate[_LEFT_STANDING])
    up, down = deal.up & ~(candidate[REMOVES] | candidate[_LEFT_STANDING]), deal.down
    player, cell = candidate[NEXT_PLAYER], candidate[TURNS]
    turns = dealt = 0
    while down and turns < deal.horizon:
        if turns or cell == NO_CELL:
            cell = _cell_to_turn(deal, trial, up, down)
        down &= ~bit(cell)
        is_unknown = deal.unknown & bit(cell) != 0
        show(deal, faces, cell, trial.unseen[dealt] if is_unknown else faces.face[cell])
        dealt += is_unknown
        rows = list_removals(deal, faces, removals, cell, up, down)
        chosen = _best_removal(deal, removals, rows, up, down) if rows > 1 else 0
        removed = removals.removed[chosen] if rows else 0
        step = found.path[turns]
        step[0], step[1], step[2] = cell, removed, removals.target[chosen]
        up = (up | bit(cell)) & ~removed
        found.taken[player] += size(removed)
        player = player + 1 if player + 1 < deal.players else 0
        turns += 1
    found.length = turns
    if deal.players == 1:
        add_rollout(tally, row, -size(up | down), size(up | down), not up | down)
        return
    own, most, least = found.taken[deal.mover], 0, 64
    for other in range(deal.players):
        if other != deal.mover:
            most, least = max(most, found.taken[other]), min(least, found.taken[other])
    bonus = 0 if down else _WIN_BONUS * (int64(own > most) - int64(own < most))
    add_rollout(tally, row, own - most + bonus, own, own >= most and own > least)


@kernel
def show_start(deal: Read, faces: Written) -> None:
    hide(faces, -1)
    for cell in range(64):
        if deal.up & bit(cell):
            show(deal, faces, cell, faces.face[cell])


@entry
def roll_out(memory: Record, rows: Array, tally: Array, samples: int) -> None:
    """Add to `tally` one rollout of each of the candidates `rows` for each of `samples` deals."""
    deal, faces, removals, trial = memory.deal, memory.faces, memory.removals, memory.trial
    show_start(deal, faces)
    for row in rows:
        up = deal.up & ~trial.candidates[row, REMOVES]
        trial.candidates[row, _LEFT_STANDING] = standing_cards(deal, faces, removals, up)
    for _ in range(samples):
        shuffle(trial.stream, trial.unseen, 0, deal.unseen_count)
        for cell in range(64):
            trial.noise[cell] = random_bits(trial.stream) & 7
        for row in rows:
            _roll_out(deal, faces, removals, trial, memory.found, tally, row)
