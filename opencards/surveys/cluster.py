"""Spreading chunks over the workers of a Dask scheduler.

Dask runs a lost worker's chunks again elsewhere. Only this process counts or stores a result, once and in
order, so that cannot change a survey.
"""

import logging
import pickle
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from opencards import __version__
from opencards.surveys.chunks import Batch, Chunk, solve_chunk
from puzzles.errors import OptionError, quoted
from puzzles.games.plugins import own_games
from puzzles.games.registry import register
from puzzles.language import say

Solver = Callable[[Iterable[Chunk]], Generator[Batch, None, None]]

_QUEUED_PER_THREAD = 8
_CONNECT_SECONDS = 10
# A worker that cannot unpickle a task shuts down without a word, and the client waits for ever. So a task
# is this text, and a failure to import our code is reported like any other error.
_TASK = "__import__('importlib').import_module('opencards.surveys.cluster')._solve(*arguments)"


@contextmanager
def cluster(address: str) -> Iterator[Solver]:
    try:
        import distributed
    except ImportError:
        raise OptionError(say("surveys.no_dask")) from None
    try:
        # A client with a bad address hangs as it is closed, and one with an empty address starts a cluster.
        distributed.comm.resolve_address(address)
    except (OSError, ValueError, TypeError) as error:
        raise OptionError(say("surveys.bad_address", text=quoted(address), error=str(error))) from None
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, TypeError) as error:
        raise OptionError(say("surveys.no_scheduler", text=quoted(address), error=str(error))) from None
    # Otherwise Dask prints tracebacks of its own for the failures that are reported below.
    log = logging.getLogger("distributed.client")
    level = log.level
    log.setLevel(logging.CRITICAL)
    try:
        if not client.nthreads():
            print(say("surveys.waiting", address=address), file=sys.stderr)
        yield partial(_in_order, client)
    except distributed.KilledWorker:
        raise ChildProcessError(say("surveys.workers_killed")) from None
    except (distributed.CancelledError, distributed.comm.CommClosedError):
        raise ConnectionError(say("surveys.scheduler_lost", address=address)) from None
    except ImportError as error:
        raise OptionError(say("surveys.worker_lacks", name=error.name)) from None
    finally:
        client.close()
        log.setLevel(level)


def _in_order(client: Any, chunks: Iterable[Chunk]) -> Generator[Batch, None, None]:
    chunks, games = iter(chunks), _packed_games()
    futures: deque[Any] = deque()
    until_recount = 0
    while True:
        if not until_recount:  # Workers come and go.
            until_recount = threads = max(1, sum(client.nthreads().values()))
        until_recount -= 1
        for chunk in islice(chunks, max(0, _QUEUED_PER_THREAD * threads - len(futures))):
            task = partial(eval, _TASK, {"arguments": (__version__, games, pickle.dumps(chunk))})
            futures.append(client.submit(task, pure=False, priority=-chunk.start))
        if not futures:
            return
        yield futures.popleft().result()


def _solve(release: str, games: bytes, chunk: bytes) -> Batch:
    if release != __version__:
        raise OptionError(say("surveys.other_release", there=__version__, here=release))
    _unpack_games(games)
    return solve_chunk(pickle.loads(chunk))


def _packed_games() -> bytes:
    """The users' own games with their code, since a worker on another machine lacks their files."""
    import cloudpickle

    for module in filter(None, (sys.modules.get(kind.__module__) for kind in own_games())):
        cloudpickle.register_pickle_by_value(module)
    return bytes(cloudpickle.dumps(own_games()))


@lru_cache(maxsize=1)
def _unpack_games(games: bytes) -> None:
    for kind in pickle.loads(games):
        register(kind)
