"""`logreg-course mark` on a class in which no two students chose the same numbers."""

import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from logreg_gui.experiment.documents.display import Snapshot
from tests.benchmarks.timing import row, table, turn_about
from tests.course.classwork import all_right, homework, save

FIELDS = {"lambda": "lam", "alpha": "alpha", "threshold": "threshold"}


def run():
    table("The built-in homework marked, as a process (median s)", "Hand-ins", "Ours")
    random, work = np.random.default_rng(0), all_right(homework())
    for count in (20, 200):
        with tempfile.TemporaryDirectory() as folder:
            for student in range(count):
                scenes = tuple(_varied(scene, random) for scene in work.scenes)
                save(replace(work, scenes=scenes), Path(folder, f"{student}.logreg"))
            command = [sys.executable, "-m", "logreg_gui.course_cli", "mark", "homework", folder]
            mark = partial(subprocess.run, command, check=True, capture_output=True)
            (ours,) = np.median(turn_about([lambda mark=mark: mark() and None], 3), axis=1)
        row(count, f"{ours / 1000:.1f}")


def _varied(scene, random):
    if not (scene.task and (field := FIELDS.get(scene.task.change[0]))):
        return scene
    tried = scene.attempt.experiment
    value = getattr(tried.settings, field) * 10 ** random.uniform(-1, 0.7)
    return replace(scene, attempt=Snapshot(tried.with_settings(**{field: value})))
