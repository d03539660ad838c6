"""The order in which `auto` asks the engines."""

from collections.abc import Iterator

from solver.limits import WORK_PER_SECOND, Limits

# The kernel's work before CP-SAT is asked. It decides the hard deals of 8x4 sooner than CP-SAT does, but
# for a best score its bound is weaker, so there it gets only the time that CP-SAT takes to start.
VERDICT_WORK = 2 * WORK_PER_SECOND
SCORE_WORK = WORK_PER_SECOND // 4


def turns(limits: Limits, kernel_work: int) -> Iterator[tuple[str, Limits]]:
    """The kernel for what is easy; CP-SAT for what it leaves; the kernel again if CP-SAT gives up."""
    yield "dfs", limits.share(work=kernel_work)
    for engine, share in (("cpsat", 0.75), ("dfs", 1.0)):
        if limits.remaining:
            yield engine, limits.share(share)
