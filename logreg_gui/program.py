"""What every program has in common. Import this first, since it imports `threads`."""

import errno
import io
import os
import sys
from collections.abc import Callable, Sequence
from functools import wraps

from logreg_gui.threads import use_one_thread

Arguments = Sequence[str] | None
INTERRUPTED, READER_LEFT = 130, 141  # the exit statuses that a shell gives


def entry_point(main: Callable[[Arguments], int]) -> Callable[..., int]:
    """Has a program's `main` print UTF-8, and end quietly at Ctrl+C or under `| head`."""

    @wraps(main)
    def run(argv: Arguments = None) -> int:
        # A double-clicked app has no streams, and Windows' code pages have no θ or λ.
        streams = [each for each in (sys.stdout, sys.stderr) if isinstance(each, io.TextIOWrapper)]
        for stream in streams:
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        use_one_thread()
        try:
            try:
                return main(argv)
            finally:
                for stream in streams:
                    stream.flush()
        except KeyboardInterrupt:
            return INTERRUPTED
        except OSError as error:
            if not _is_broken_pipe(error):
                raise
            for stream in streams:  # or Python would flush them again as it ends
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            return READER_LEFT

    return run


def _is_broken_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)
