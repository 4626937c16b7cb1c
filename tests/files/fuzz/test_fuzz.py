"""Whatever we parse gives a result or one plain line."""

import io
import json
import math
import tomllib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import scipy.io
import scipy.sparse

from logreg_gui.course.handouts import saving_handout
from logreg_gui.experiment.documents.document import Document
from logreg_gui.experiment.reports.report import report_of
from logreg_gui.experiment.runs.training import train
from logreg_gui.experiment.text import numbers
from logreg_gui.files.exports import predicting_to
from logreg_gui.files.lessons.folder import lesson_files
from logreg_gui.files.lessons.library import read_lesson
from logreg_gui.files.opening import experiment_of, open_experiment, previewed
from logreg_gui.files.saved.decoding import reading_document
from logreg_gui.files.saved.store import saving
from logreg_gui.files.summary import summary
from logreg_gui.files.tables.preview.proposal import Proposal, Role
from logreg_gui.files.tables.preview.proposing import opening, revising, updating
from logreg_gui.files.tables.request import TableRequest, with_kind
from logreg_gui.files.tables.spelling import read_number
from logreg_gui.model import InputError
from logreg_gui.pausing import finish
from tests.files.fuzz.seeds import refusals_of, written
from tests.files.fuzz.spoiling import CELLS, spoiled_bytes, spoiled_text, spoiled_tree, undated
from tests.files.fuzz.varying import as_toml, odd_saved_lesson, odd_written_lesson
from tests.files.tables.test_workbook import ROWS, SAMPLES, workbook

VERSION_1 = Path(__file__).parents[1] / "saved/version_1.logreg"
ARFF = """@relation r
@attribute 'a b' numeric
@attribute kind {u,'v w'}
@attribute y {0,1}
@data
1,u,0
2,'v w',1 % a comment
{0 3, 2 1}
?,u,0
5,u,0
"""


def typed_number(random, folder):
    text = "".join(random.choices([*CELLS, *"0123456789.,e-+% "], k=random.randint(1, 4)))
    text = " ".join(text.splitlines())  # as in a field
    assert isinstance(read_number(text, random.choice(".,")), float)
    parse = random.choice([numbers.parse_number, numbers.parse_whole, numbers.parse_numbers])
    parsed = parse(text)
    assert all(map(math.isfinite, parsed if isinstance(parsed, list) else [parsed]))


def delimited_text(random, folder):
    text = random_table(random, random.choice([",", ",", ";", "\t", " ", "|"]))
    text = spoiled_text(random, text) if random.random() < 0.5 else text
    path = written(folder / "t.csv", text.encode(random.choice(["utf-8"] * 5 + ["utf-16"])))
    choices = {"header": [True, False], "decimal": ".,", "separator": ",; ", "encoding": ["cp1252"]}
    options = {key: random.choice(each) for key, each in choices.items() if random.random() < 0.1}
    run = use(open_experiment(TableRequest(path, **options), {}), folder)
    finish(predicting_to(run, path, folder / "out.csv"))


def arff(random, folder):
    path = written(folder / "t.arff", spoiled_text(random, ARFF).encode())
    use(open_experiment(TableRequest(path), {}), folder)


def spreadsheet(random, folder):
    samples = [(SAMPLES / f"trial.{kind}").read_bytes() for kind in ("xls", "ods")]
    data = spoiled_bytes(random, random.choice([*samples, undated(workbook(Data=ROWS))]))
    use(open_experiment(TableRequest(written(folder / "t.xlsx", data)), {}), folder)


def matlab(random, folder):
    y = random.choice([np.array([[0], [1], [0.0]]), np.array([["a"], ["b"], ["a"]], object)])
    version = random.choice("45") if y.dtype == float else "5"
    X = random.choice([np.eye(3), scipy.sparse.eye_array(3), np.array(["ab", "cd", "ab"])])
    scipy.io.savemat(stream := io.BytesIO(), {"X": X, "y": y}, format=version)
    path = written(folder / "t.mat", spoiled_bytes(random, stream.getvalue()))
    use(open_experiment(TableRequest(path), {}), folder)


def named_roles(random, folder):
    names = ["a", "b", "c", "A ", "1", "2", "3", "0", "99", "²", "x2", *random.sample(CELLS, 2)]
    roles = {key: random.choice(names) for key in ("target", "positive")}
    roles |= {key: tuple(random.sample(names, 2)) for key in ("features", "categorical", "numeric")}
    roles["model"] = random.choice(["linear", "logistic"])
    path = written(folder / "t.csv", random_table(random, ";").encode())
    request = TableRequest(path, **{k: v for k, v in roles.items() if random.random() < 0.3})
    opened = finish(opening(request))
    dataset = opened.dataset if isinstance(opened, Proposal) else opened
    if dataset is None:
        raise InputError(opened.problem)
    use(previewed(dataset, request, {}), folder)


def clicked_roles(random, folder):
    path = written(folder / "t.csv", random_table(random, ";").encode())
    present = open_experiment(TableRequest(path), {}).dataset
    present = replace(present, edited=random.random() < 0.5)
    if random.random() < 0.3:
        path.unlink()
    proposal = finish(revising(present, None))
    for _ in range(4):
        role = {random.choice(proposal.summary.columns).name: random.choice(list(Role))}
        requests = [proposal.summary.with_roles(proposal.request, role)] * 3
        requests.append(with_kind(proposal.request, random.random() < 0.5))
        requests.append(replace(proposal.request, positive=random.choice([None, *proposal.labels])))
        proposal = finish(updating(proposal, random.choice(requests), present))
    if proposal.dataset is None:
        raise InputError(proposal.problem)
    use(experiment_of(proposal.dataset, {}), folder)


def saved_work(random, folder):
    use(finish(reading_document(spoiled_work(random, folder))).experiment, folder)


def lesson(random, folder):
    text = random.choice(list(lesson_files().values())).read_text("utf-8")
    if random.random() < 0.3:
        text = spoiled_text(random, text)
    else:
        text = as_toml(spoiled_tree(random, tomllib.loads(text)))
    scenes = read_lesson(written(folder / "l.toml", text.encode())).scenes
    use(random.choice(scenes).experiment, folder)


def odd_lesson(random, folder):
    """Whatever opens can be handed out, and the handout opens."""
    if random.random() < 0.5:
        lesson = read_lesson(odd_written_lesson(random, folder))
    else:
        lesson = finish(reading_document(odd_saved_lesson(random, folder))).lesson
    finish(saving_handout(lesson, folder / "handout.logreg"))
    assert len(reopened(folder / "handout.logreg").lesson.scenes) == len(lesson.scenes)


@pytest.mark.parametrize(
    ("attempt", "count"),
    [
        *((typed_number, 2000), (delimited_text, 100), (arff, 30), (spreadsheet, 40), (matlab, 40)),
        *((named_roles, 40), (clicked_roles, 30), (saved_work, 100), (lesson, 30)),
        (odd_lesson, 40),
    ],
)
def test_a_result_or_one_plain_line(attempt, count, tmp_path):
    assert refusals_of(attempt, count, tmp_path)


def reopened(path):
    try:
        return finish(reading_document(path))
    except InputError as error:
        pytest.fail(f"Our own file was refused: {error}")


def use(experiment, folder):
    """What opens can be saved, opened again, fitted and reported."""
    finish(saving(Document(experiment), folder / "again.logreg"))
    again = reopened(folder / "again.logreg").experiment
    assert again.dataset.X.tobytes() == experiment.dataset.X.tobytes()
    run = train(again.with_settings(max_iterations=min(again.settings.max_iterations, 20)))
    if run.fit is None:
        raise InputError(run.obstacle)
    assert json.dumps(report := report_of(run), allow_nan=False)
    assert list(summary(report))
    return run


def spoiled_work(random, folder):
    path = VERSION_1
    if random.random() < 0.5:
        scenes = read_lesson(random.choice(list(lesson_files().values())))
        lesson = replace(scenes, scenes=(random.choice(scenes.scenes),))
        finish(saving(Document.of_lesson(lesson), path := folder / "w.logreg"))
    text = path.read_text("utf-8")
    if random.random() < 0.2:
        return written(folder / "w.logreg", spoiled_text(random, text).encode())
    return written(folder / "w.logreg", json.dumps(spoiled_tree(random, json.loads(text))).encode())


def random_table(random, separator):
    kinds = [["0", "1"], ["u", "v", "w"], [f"{random.gauss():.3f}" for _ in range(9)]]
    pools = random.choices([*kinds * 2, random.sample(CELLS, 3)], k=random.randint(2, 5))
    rows = [[random.choice(pool) for pool in pools] for _ in range(random.randint(1, 12))]
    rows[:0] = [list("abcde"[: len(pools)])] * (random.random() < 0.7)
    for _ in range(random.randint(0, 3)):
        random.choice(rows)[random.randrange(len(pools))] = random.choice(CELLS)
    return "".join(separator.join(row) + "\n" for row in rows)
