"""Where the built app starts. It is every program, since a second would repeat all the code."""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

# logreg-NAME, or the app with --NAME, runs this module of logreg_gui.
COMMANDS = {"check": "check_cli", "course": "course_cli", "fit": "cli"}


def main(arguments: list[str]) -> int:
    if arguments == ["--run-homework"]:  # the child process of a check
        return _run("homework.python.child")
    if arguments[:1] == ["--readstat"]:  # that of an SPSS or Stata file
        return _run("files.tables.formats.readstat", *arguments[1:])
    _stand_in_for_opengl()
    for name, module in COMMANDS.items():
        if Path(sys.executable).stem.lower() == f"logreg-{name}":
            return _run(module, arguments)
        if arguments[:1] == [f"--{name}"]:
            return _run(module, arguments[1:])
    return _run("app", arguments)


def _run(module: str, *arguments: object) -> int:
    status: int = import_module(f"logreg_gui.{module}").main(*arguments)
    return status


def _stand_in_for_opengl() -> None:
    """pyqtgraph imports 10 MB of OpenGL bindings, only to define widgets that we never make."""
    for name in ("PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"):
        sys.modules[name] = ModuleType(name)
    vars(sys.modules["PySide6.QtOpenGLWidgets"])["QOpenGLWidget"] = type("QOpenGLWidget", (), {})


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
