import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from logreg_gui.experiment.data import edits
from logreg_gui.experiment.data.dataset import Input, Source, make_dataset
from logreg_gui.experiment.documents.display import Display
from logreg_gui.experiment.documents.document import Document, fitting_pins
from logreg_gui.experiment.documents.lesson import Lesson, Scene
from logreg_gui.experiment.examples import EXAMPLES, empty_canvas, example
from logreg_gui.experiment.experiment import Experiment, Settings, Slice
from logreg_gui.experiment.runs.training import train
from logreg_gui.files.opening import open_experiment
from logreg_gui.files.saved.decoding import reading_document
from logreg_gui.files.saved.store import saving
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.files.writing import writing
from logreg_gui.model import InputError
from logreg_gui.pausing import finish

VERSION_1 = Path(__file__).with_name("version_1.logreg")  # never to be changed


def saved_and_opened(work, folder):
    finish(saving(work, folder / "work.logreg"))
    return finish(reading_document(folder / "work.logreg"))


def assert_same(ours, theirs):
    assert (ours.settings, ours.slice) == (theirs.settings, theirs.slice)
    for name, value in vars(ours.dataset).items():
        other = getattr(theirs.dataset, name)
        if isinstance(value, np.ndarray):
            assert (value.shape, value.tobytes()) == (other.shape, other.tobytes()), name
        elif name == "source":  # rows from a file are never drawn again from their seed
            assert vars(value) == vars(other) | {"is_repeatable": False}
        else:
            assert value == other, name


@pytest.mark.parametrize("key", [*EXAMPLES, None])
def test_examples_and_an_empty_canvas_come_back_whole(key, tmp_path):
    experiment = example(key) if key else empty_canvas()
    assert_same(saved_and_opened(Document(experiment), tmp_path).experiment, experiment)


def test_every_bit_and_every_setting_comes_back(tmp_path):
    random = np.random.default_rng(0)
    X = random.normal(size=(9000, 3)) * 10.0 ** random.integers(-320, 99, (9000, 3))
    X[:, 2], X[0, 0] = random.integers(0, 2, 9000), -0.0
    inputs = (Input('it\'s "x"\0'), Input("<b>θ</b>\n"), Input("k", ("=1+1", "好")))
    dataset = make_dataset(inputs, X, "y", X[:, 2], ("no", "yes"), Source("t", "c", ("n",), 3))
    dataset = edits.swap_positive(edits.delete_points(dataset, np.array([5])))
    settings = Settings("logistic-squared", 3, 1 / 3, False, "gd", 0.1 + 0.2, 7, True)
    settings = replace(settings, terms_off=frozenset({(0, 1)}), inputs_off=frozenset({2}))
    settings = replace(settings, held_out=0.3, threshold=0.7, by_hand=True)
    experiment = Experiment(dataset, settings, Slice((2, 0), ((1, 0.25),), True))
    experiment = experiment.with_start(np.intp(0), {(): np.float64(1 / 7), (0, 0): -2.0})
    display = Display(1, True, True, True, True, True, (), "loss", (-1, 1 / 3, 0, 1e-9))
    back = saved_and_opened(Document(experiment, display), tmp_path)
    assert_same(back.experiment, experiment)
    assert back.display == display


def test_a_file_of_version_1_opens_for_good():
    work = finish(reading_document(VERSION_1))
    dataset, (pin,) = work.experiment.dataset, finish(fitting_pins(work.display.pins))
    assert [label.name for label in dataset.classes] == ["no", "yes"]
    assert (dataset.X.tolist(), dataset.inputs[1].levels) == (
        [[1, 0], [2, 0], [3, 0], [4, 0]],
        ("a", "b"),
    )
    assert (work.display.view, work.experiment.slice.axes) == ("loss", (0,))
    # As scikit-learn has them, with C = 1 and with no penalty.
    assert train(work.experiment).fit.theta == pytest.approx([-1.132188, 0.452875], abs=1e-6)
    assert pin.run.fit.theta == pytest.approx([-2.270461, 0.908184], abs=1e-6)


def test_a_scene_of_version_1_names_all_that_it_showed(tmp_path):
    work = finish(reading_document(VERSION_1.with_name("version_1_drawn_in_scene.logreg")))
    always = {"lambda", "cost", "scores", "equation", "verdict", "tools"}
    assert set(work.lesson.scene.controls) == always | {"degree", "costPlot"}
    bare = replace(work.lesson.scene, controls=(), derivation=("$a$ first", "$= b$"))
    work = replace(work, lesson=replace(work.lesson.with_scene(bare), lines=1))
    lesson = saved_and_opened(work, tmp_path).lesson
    assert (lesson.scene.controls, lesson.scene.derivation) == ((), bare.derivation)
    assert lesson.lines_shown == 1


def test_neither_the_folder_nor_unused_columns_are_saved(table, tmp_path):
    path = Path(table("name,x,y\nAda,1,0\nBo,2,1\nCy,3,0\nDi,4,1\n"))
    back = saved_and_opened(Document(open_experiment(TableRequest(path), {})), tmp_path)
    text = (tmp_path / "work.logreg").read_text("utf-8")
    assert "Ada" not in text
    assert tmp_path.name not in text
    assert back.experiment.dataset.source.recipe.path == path


def opened_with(tmp_path, change):
    file = json.loads(VERSION_1.read_text("utf-8"))
    change(file)
    (tmp_path / "changed.logreg").write_text(json.dumps(file))
    return finish(reading_document(tmp_path / "changed.logreg"))


def test_a_file_cannot_point_into_other_folders(tmp_path):
    def change(file):
        file["data"][0]["source"]["table"]["file"] = "..\\elsewhere/t.csv"

    recipe = opened_with(tmp_path, change).experiment.dataset.source.recipe
    assert recipe.path == tmp_path / "t.csv"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda file: file.update(version=3, novelty=1), "newer Logistic Lab"),
        (lambda file: file.update(format="other"), "not saved work"),
        (lambda file: file["experiment"].update(data=5), "data is missing"),
        (lambda file: file["experiment"]["settings"].update(degree=99), "1 to 12"),
        (lambda file: file["experiment"]["settings"].update(degre=2), "degre"),
        (lambda file: file["experiment"]["slice"].update(axes=[7]), "input that it lacks"),
        (lambda file: file["data"][0]["blocks"][0]["y"].pop(), "do not match"),
        (lambda file: file["data"][0]["blocks"][0].update(y=[0, 1, 2, 0]), "not listed"),
        (lambda file: file["data"][0]["blocks"][0].update(y=[0, 1, 1e200, 0]), "damaged"),
    ],
)
def test_a_file_that_cannot_be_opened_says_why(tmp_path, change, words):
    with pytest.raises(InputError, match=words):
        opened_with(tmp_path, change)


def test_a_file_that_was_cut_short_is_refused(tmp_path):
    text = VERSION_1.read_bytes().strip()
    for length in range(1, len(text), 37):
        (tmp_path / "cut.logreg").write_bytes(text[:length])
        with pytest.raises(InputError, match="damaged"):
            finish(reading_document(tmp_path / "cut.logreg"))


def test_a_write_that_fails_or_is_dropped_leaves_the_old_file(tmp_path):
    def filling_the_disk():
        yield "new"
        raise OSError(28, "No space left on device")

    (path := tmp_path / "old.txt").write_text("old")
    with pytest.raises(InputError, match="No space left"):
        finish(writing(path, filling_the_disk()))
    next(dropped := writing(path, ["new", "newer"]))
    dropped.close()
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_many_blocks_open_however_the_json_is_laid_out(tmp_path):
    X = np.random.default_rng(0).normal(size=(3000, 1))
    source = Source('\n{"X":[]},\n')
    dataset = make_dataset((Input("x"),), X, "y", X[:, 0] > 0, ("no", "yes"), source)
    back = saved_and_opened(Document(Experiment(dataset, Settings())), tmp_path)
    path = tmp_path / "work.logreg"
    text = path.read_text("utf-8")
    for other in (text.replace("\n", "\r\n"), text.replace(",\n", ",", 1), text.replace("\n", "")):
        path.write_bytes(other.encode())
        assert_same(finish(reading_document(path)).experiment, back.experiment)
    assert back.experiment.dataset.X.tobytes() == X.tobytes()


def test_a_frame_that_shows_nothing_is_dropped(tmp_path):
    work = opened_with(tmp_path, lambda file: file["display"].update(frame=[1, 1, 0, 1]))
    assert (work.display.frame, len(work.experiment.dataset)) == (None, 4)


def test_drawings_of_other_kinds_do_not_come_back_as_one(tmp_path):
    kinds = [empty_canvas(2), empty_canvas(1), empty_canvas(1, classes=False)]
    lesson = Lesson("Drawings", tuple(Scene(experiment=each, display=Display()) for each in kinds))
    opened = saved_and_opened(Document(kinds[0], lesson=lesson), tmp_path)
    assert len({scene.experiment.dataset.source for scene in opened.lesson.scenes}) == 3
