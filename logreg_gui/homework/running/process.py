"""A child process in an empty folder, with limits on time, memory and output.

The limits stop accidents. The code can still do whatever its owner can.
"""

import json
import os
import subprocess
import sys
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread
from time import monotonic
from typing import Any

from logreg_gui.homework.running.messages import MARK, Cause

if sys.platform == "win32":
    from logreg_gui.homework.running.windows import Group
else:
    from logreg_gui.homework.running.posix import Group

CALL_SECONDS = 3.0
START_SECONDS = 30.0  # also for an import
MEMORY_BYTES = 2 * 2**30
OUTPUT_BYTES = 8 * 2**20  # in one call
PAUSE_SECONDS = 0.02
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class StoppedError(Exception):
    def __init__(self, cause: Cause) -> None:
        self.cause = cause


class Child:
    """Make it, put any files in `folder`, and `start` it. It must be closed."""

    def __init__(self) -> None:
        self._temporary = TemporaryDirectory(prefix="logreg-check-", ignore_cleanup_errors=True)
        self.folder = Path(self._temporary.name)
        self._group = Group(self.folder, MEMORY_BYTES)
        self._process: subprocess.Popen[bytes] | None = None
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._chunks: SimpleQueue[bytes] = SimpleQueue()
        self._unread = bytearray()
        self._printed = 0

    def start(self, command: list[str], environment: dict[str, str]) -> None:
        (work := self.folder / "work").mkdir()
        self._process = self._group.start(
            command,
            cwd=work,
            env=environment | dict.fromkeys(_THREAD_LIMITS, "1"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        )
        # Threads, since Windows cannot wait on a pipe with a time limit.
        for work_of in (self._read, self._write):
            Thread(target=work_of, args=[self._process], daemon=True).start()

    def send(self, request: bytes) -> None:
        self._printed = 0
        self._requests.put(request)

    def reply(self, seconds: float) -> Generator[None, None, dict[str, Any]]:
        deadline, excused = monotonic() + seconds, 0.0
        while True:
            if (found := self._take_reply()) is not None:
                if "importing" not in found:
                    return found
                excused = START_SECONDS if found["importing"] else 0
                deadline = monotonic() + seconds
                continue
            try:
                self._receive()
            except Empty:
                if self._group.is_over_memory():
                    raise StoppedError("memory") from None
            if monotonic() > deadline + excused and self._chunks.empty():
                raise StoppedError("time")
            yield None

    def close(self) -> None:
        self._group.end()
        self._requests.put(None)
        if self._process:
            self._process.wait()
        self._temporary.cleanup()

    def _receive(self) -> None:
        chunk = self._chunks.get(timeout=PAUSE_SECONDS)
        if not chunk:
            raise StoppedError("output" if self._printed > OUTPUT_BYTES else "died")
        self._unread += chunk

    def _take_reply(self) -> dict[str, Any] | None:
        mark = MARK.encode()
        start = self._unread.find(mark)
        del self._unread[: start if start >= 0 else -len(mark)]
        if start < 0 or (end := self._unread.find(b"\n")) < 0:
            return None
        line = self._unread[len(mark) : end].decode(errors="replace")
        del self._unread[:end]
        try:
            reply: dict[str, Any] = json.loads(line, strict=False)
        except ValueError:  # a thread of the student's printed into it
            raise StoppedError("output") from None
        return reply

    def _read(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout
        with process.stdout as pipe:
            while self._printed <= OUTPUT_BYTES and (chunk := os.read(pipe.fileno(), 2**16)):
                self._printed += len(chunk)
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def _write(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin
        with suppress(OSError), process.stdin as pipe:
            while (request := self._requests.get()) is not None:
                rest = memoryview(request)
                while rest:
                    rest = rest[pipe.write(rest) :]
