"""Our side of the conversation with `child`."""

import json
import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from logreg_gui.homework.code import Function, Place
from logreg_gui.homework.running.messages import CHILD_OPTION, Failure
from logreg_gui.homework.running.process import Child
from logreg_gui.homework.running.runner import Arguments, Runner


class PythonRunner(Runner):
    def _start(self, child: Child) -> None:
        if getattr(sys, "frozen", False):
            child.start([sys.executable, CHILD_OPTION], dict(os.environ))
            return
        ours = str(Path(__file__).parents[3])
        start = f"import sys; sys.path.append({ours!r}); import {__package__}.child as c; c.main()"
        python, environment = sys.executable, dict(os.environ)
        if sys.platform == "win32" and sys.prefix != sys.base_prefix:
            # A venv's python.exe only starts the real one, which is left hanging if a check is
            # cancelled just then. multiprocessing goes round it in the same way.
            python, environment["__PYVENV_LAUNCHER__"] = vars(sys)["_base_executable"], python
        child.start([python, "-P", "-c", start], environment)

    def _request(self, function: Function, arguments: Arguments, container: str) -> bytes:
        request: dict[str, Any] = {
            "function": function.place,
            "method": function.owner and function.short_name,
            "container": container,
            "stand_ins": [(f.place, asdict(stand_in)) for f, stand_in in self.stand_ins.items()],
            "arguments": [],
            "arrays": {},
            "functions": {},
        }
        for (where, name, meaning), value in arguments.items():
            if isinstance(value, Function):
                request["functions"][name] = value.place
                continue
            if isinstance(value, np.ndarray):
                if self._is_new(meaning, value):
                    request["arrays"][meaning] = value.tolist()
                value = meaning
            request["arguments"].append((where, name, value))
        return json.dumps(request, default=str).encode() + b"\n"

    def _failure(self, reply: dict[str, Any]) -> Failure:
        places = [Place(Path(path), line, cell) for path, line, cell in reply["places"]]
        return Failure(reply["cause"], reply["error"], places, reply["line"])
