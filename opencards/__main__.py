"""The start and the end of the `opencards` process."""

import gc
import io
import os
import sys
from contextlib import suppress
from pathlib import Path

from opencards.name_clashes import put_our_packages_first


def _drop_unwritable_output() -> None:
    """Otherwise Python would try again as it exits, complain, and change the exit status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def main() -> None:
    put_our_packages_first()
    # numpy would start a thread for each core, which costs start-up time and is of no use here.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and little garbage, and Python would look through them again and again.
    gc.set_threshold(200_000)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # the caller has closed it
            setattr(sys, name, Path(os.devnull).open("r+"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a file or a pipe its local code page. One that has no Russian gives way to UTF-8.
            has_russian = bool("\u0416".encode(stream.encoding, "ignore"))
            stream.reconfigure(
                encoding=stream.encoding if has_russian else "utf-8", errors="backslashreplace"
            )
    try:
        from opencards.cli import commands

        commands(prog_name="opencards")
    except KeyboardInterrupt:  # before any command was running
        sys.exit(130)
    except OSError as error:  # help or a usage message could not be written
        with suppress(OSError):
            print(f"Error: {error.strerror}", file=sys.stderr)
        sys.exit(2)
    finally:
        _drop_unwritable_output()
        gc.freeze()  # or Python spends a fifth of a second collecting numba's objects as it exits


if __name__ == "__main__":
    main()
