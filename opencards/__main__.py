"""The start and the end of the `opencards` process."""

import gc
import io
import os
import sys


def main() -> None:
    # numpy would start a thread for each core, which costs start-up time and is of no use here.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        # A terminal that is not UTF-8 may lack the user's own letters, which a message quotes.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        from opencards.cli import commands

        commands(prog_name="opencards")
    except KeyboardInterrupt:  # before any command was running
        sys.exit(130)
    finally:
        gc.freeze()  # or Python spends a fifth of a second collecting numba's objects as it exits


if __name__ == "__main__":
    main()
