"""An unbiased estimate of `sequences` or of `luck`, by sweeping a weighted sample of states towards the win.

A state's weight is the number of ways to it, or the chance of reaching it by random play. Passing each
weight on along every move would bring the exact figure to the solved states. The sweep does that in layers of
equal `distance`, but drops the states that pruning shows lost, and thins each layer to a sample.

Thinning sets a bar. A lighter state stays with the chance of its weight over the bar, and then weighs the
bar. That keeps the mean of every weight, whatever came before, and so the mean of the result.
"""

import numpy as np

from solver.kernels.bits import int64, shift_down
from solver.kernels.chance import random_bits
from solver.kernels.deal import STOPPED, WON, Written, must_stop, words
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.pages import A, B
from solver.kernels.space import distance, expand, start, visit, visit_child

ROOM = 3  # a layer has room for so many times its width
LAYER = np.dtype([*words("width count visited work"), ("bar", float)], align=True)


@entry
def sweep(
    memory: Record, layers: Array, states: Array, weights: Array, page: Array, by_chance: bool, seed: int
) -> int:
    """WON means done, with the estimate as the bar of layer 0. Each array has an entry for each distance."""
    lister, budget = memory.lister, memory.budget
    lister.skip, lister.sampling, lister.sampler.state = 0, 1, seed
    for layer in layers:
        layer.count, layer.bar = 0, 0.0
    a, b = start(memory)
    _add(lister.sampler, layers, states, weights, distance(memory, a, b), a, b, 1.0)
    for far in range(len(layers) - 1, 0, -1):
        layer, held, work_before = layers[far], states[far], budget.work
        layer.visited, _ = _thin(lister.sampler, held, weights[far], layer.count, layer.width)
        for index in range(layer.visited):
            visit(memory, held[index, 0], held[index, 1])
            expand(memory, held[index, 0], held[index, 1], page)
            if must_stop(budget):
                return STOPPED
            rows = min(lister.listed, len(page))  # an even sample, if the moves overflow the page
            weight = weights[far, index] * (1 if by_chance else lister.listed) / max(rows, 1)
            for row in range(rows):
                a, b = page[row, A], page[row, B]
                near = distance(memory, a, b)
                stays = not near or weight >= layers[near].bar * _fraction(lister.sampler)
                if stays and not visit_child(memory, a, b):
                    _add(lister.sampler, layers, states, weights, near, a, b, weight)
            budget.work += 100 + 4 * rows
        layer.work = budget.work - work_before
    return WON


@kernel
def _add(
    stream: Written, layers: Array, states: Array, weights: Array, far: int, a: int, b: int, weight: float
) -> None:
    layer = layers[far]
    if not far:
        layer.bar += weight
        return
    states[far, layer.count, 0], states[far, layer.count, 1] = a, b
    weights[far, layer.count] = max(weight, layer.bar)
    layer.count += 1
    if layer.count == ROOM * layer.width:
        layer.count, layer.bar = _thin(stream, states[far], weights[far], layer.count, 3 * layer.width // 2)


@kernel
def _thin(stream: Written, states: Array, weights: Array, count: int, wanted: int) -> tuple[int, float]:
    """Keep about `wanted` states, and at most one more. Returns their number and the bar."""
    bar = 0.0
    if count <= wanted:
        return count, bar
    for weight in weights[:count]:
        bar += weight / wanted
    for _ in range(3):  # a heavy state takes only one place, which leaves more for the others
        light, places = 0.0, int64(wanted)
        for weight in weights[:count]:
            light += weight if weight < bar else 0.0
            places -= weight >= bar
        if light and places > 0:
            bar = light / places
    # One draw serves for all: marks a bar apart fall along the light weights, laid end to end.
    kept, to_mark = 0, bar * _fraction(stream)
    for index in range(count):
        weight = weights[index]
        if weight < bar:
            to_mark -= weight
            if to_mark >= 0:
                continue
            to_mark += bar
        states[kept, 0], states[kept, 1] = states[index, 0], states[index, 1]
        weights[kept] = max(weight, bar)
        kept += 1
    return kept, bar


@kernel
def _fraction(stream: Written) -> float:
    return shift_down(random_bits(stream), 11) / (1 << 53)
