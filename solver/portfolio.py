"""The order in which `auto` asks the engines."""

from collections.abc import Iterator

from solver.limits import WORK_PER_SECOND, Limits

# The kernel's turn before CP-SAT is asked: about as long as that takes to import and set up.
_KERNEL_WORK = WORK_PER_SECOND // 4


def turns(limits: Limits) -> Iterator[tuple[str, Limits]]:
    """The kernel for what is easy; CP-SAT for what it leaves; the kernel again if CP-SAT gives up."""
    yield "dfs", limits.share(work=_KERNEL_WORK)
    for engine, share in (("cpsat", 0.75), ("dfs", 1.0)):
        if limits.remaining:
            yield engine, limits.share(share)
