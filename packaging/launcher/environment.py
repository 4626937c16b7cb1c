"""The virtual environment in .venv: made once, and again only when it is out of date."""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from launcher import SetupError, say


class Environment:
    """The environment of one checkout.

    A stamp file records what it was made from. It is empty while set-up is under way, so a set-up
    that was cut short is noticed, and begun anew.
    """

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root / ".venv"
        self.scripts = self.folder / ("Scripts" if os.name == "nt" else "bin")
        self._python = self.program("python")
        self._stamp = self.folder / "launcher.json"
        self._pins = root / "packaging" / "constraints.txt"
        self._project = root / "pyproject.toml"

    def program(self, name: str) -> Path:
        return self.scripts / (f"{name}.exe" if os.name == "nt" else name)

    def is_ready(self, extras: set[str]) -> bool:
        stamp = self._read_stamp()
        return self._python.exists() and stamp == self._stamp_for(extras | _extras_in(stamp))

    def prepare(self, extras: set[str]) -> None:
        """Install the project with these extras, keeping those that are there already."""
        with _lock(self._project):
            if self.is_ready(extras):  # Another start did it while this one waited.
                return
            if not self._is_sound():
                self._create()
            before = self._read_stamp()
            extras = extras | _extras_in(before)
            self._write_stamp({})
            try:
                self._install(extras)
            except SetupError:
                # pip gave up in good order, and what worked before must still work offline.
                if before:
                    self._write_stamp(before)
                else:
                    self._stamp.unlink()
                raise
            self._write_stamp(self._stamp_for(extras))
            say("Set-up is done. Later starts skip it.")

    def _is_sound(self) -> bool:
        """Whether to install into what is there. One with no stamp may be a person's own."""
        return self._python.exists() and (
            not self._stamp.exists() or self._read_stamp().get("origin") == self._origin()
        )

    def _create(self) -> None:
        import venv  # Late, to keep it out of every later start.

        say(f"Making a Python environment in {self.folder}...")
        self._python.unlink(missing_ok=True)  # First, so that a half-cleared one is not sound.
        venv.create(self.folder, clear=True, symlinks=os.name != "nt")

    def _install(self, extras: set[str]) -> None:
        target = f".[{','.join(sorted(extras))}]" if extras else "."
        say("Installing Python libraries. The first time, this can take a few minutes...")
        pinned = ["--only-binary=:all:", "--constraint", str(self._pins.relative_to(self.root))]
        # Without build isolation, the pins hold for setuptools too.
        project = ["--no-build-isolation", "--editable", target]
        error = self._run("ensurepip") or self._pip(*pinned, "setuptools")
        if not error:
            error = self._pip(*pinned, *project)
            # pip calls a pin impossible also when, after retrying, it cannot reach the index.
            if "ResolutionImpossible" in error and "Retrying" not in error:
                say("The pinned versions are not built for this system. Trying others...")
                error = self._pip("--prefer-binary", *project)
        if error:
            raise SetupError(
                f"{error}\nThe libraries could not be installed. "
                "Check the network connection and the free disk space, then start again.\n"
                "If a library has no build for this Python, use one from 3.11 to 3.14."
            )

    def _pip(self, *arguments: str) -> str:
        return self._run("pip", "install", "--disable-pip-version-check", "--no-input", *arguments)

    def _run(self, module: str, *arguments: str) -> str:
        """Run a module in the environment, showing its progress. Return its error, or ""."""
        result = subprocess.run(
            [self._python, "-P", "-m", module, *arguments],
            cwd=self.root,
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
        )
        if result.returncode < 0:  # Killed, with no chance to tidy up.
            raise KeyboardInterrupt
        return (result.stderr or f"{module} failed.") if result.returncode else ""

    def _origin(self) -> list[str]:
        """An environment cannot be moved, nor given another Python."""
        return [str(self.root), os.path.realpath(sys.base_prefix), sys.version]

    def _stamp_for(self, extras: set[str]) -> dict[str, Any]:
        digest = hashlib.sha256(self._pins.read_bytes() + self._project.read_bytes()).hexdigest()
        return {"origin": self._origin(), "requirements": digest, "extras": sorted(extras)}

    def _read_stamp(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self._stamp.read_bytes()))
        except (OSError, TypeError, ValueError):
            return {}

    def _write_stamp(self, stamp: dict[str, Any]) -> None:
        self._stamp.write_text(json.dumps(stamp), encoding="ascii")


def _extras_in(stamp: dict[str, Any]) -> set[str]:
    return set(stamp.get("extras", []))


@contextmanager
def _lock(path: Path) -> Iterator[None]:
    """Keep two starts from setting up at once, where the system has advisory locks."""
    with path.open("rb") as file:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                say("Waiting for another start of Logistic Lab to finish setting up...")
                fcntl.flock(file, fcntl.LOCK_EX)
            except OSError:  # Some network drives cannot lock.
                pass
        yield
