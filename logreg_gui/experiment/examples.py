"""The experiments that the app brings with it. A new example is one entry in `EXAMPLES`."""

import csv
from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib.resources import files

import numpy as np

from logreg_gui.experiment.data import shapes
from logreg_gui.experiment.data.dataset import Dataset, Input, Source, make_dataset
from logreg_gui.experiment.data.edits import add_dataset
from logreg_gui.experiment.experiment import Experiment, Settings
from logreg_gui.limits import InputError
from logreg_gui.model.arrays import Floats, Ints
from logreg_gui.translation import mark, tr

MIN_SIZE = 4
MAX_SIZE = 100_000
# The classes of the measured examples, as their files spell them.
SPECIES = (
    *(mark("setosa"), mark("versicolor"), mark("virginica")),
    *(mark("Adelie"), mark("Chinstrap"), mark("Gentoo")),
)


@dataclass(frozen=True)
class Generated:
    """A sample of a shape. The same values always give the same points."""

    title: str
    shape: Callable[[np.random.Generator, Ints], Floats]
    settings: Settings
    noise: float  # the standard deviation of each point's scatter, in `unit`s
    size: int = 150
    seed: int = 0
    unit: float = 1.0
    inputs: tuple[str, ...] = ("x1", "x2")
    target: str = "y"
    classes: tuple[str, ...] = ("0", "1")  # none: the shape's last column is a quantity

    def __post_init__(self) -> None:
        if not MIN_SIZE <= self.size <= MAX_SIZE:
            raise InputError(
                tr("An example has from {least} to {most:,} points.", least=MIN_SIZE, most=MAX_SIZE)
            )
        if not 0 <= self.noise <= 1:
            raise InputError(tr("The noise must be from 0 to 1, not {noise:g}.", noise=self.noise))

    def dataset(self) -> Dataset:
        random = np.random.default_rng(self.seed)
        # Not quite equal classes: with equal ones θ₀ is 0, and no λ could erase the boundary.
        labels = np.arange(self.size) % 13 % (len(self.classes) or 1)
        points = self.shape(random, labels)
        scatter = self.noise * self.unit * random.standard_normal(points.shape)
        if self.classes:
            X, y = points + scatter, labels.astype(float)
        else:
            X, y = points[:, :-1], (points + scatter)[:, -1]
        title = tr("{title} (generated)", title=tr(self.title))
        source = Source(title, recipe=self, is_repeatable=True)
        inputs = tuple(Input(tr(name)) for name in self.inputs)
        return make_dataset(inputs, X, tr(self.target), y, self.classes, source)

    def extended(self, dataset: Dataset) -> Dataset:
        """Twice as many points: those that are there, and as many new ones from the same source."""
        size = min(max(len(dataset), MIN_SIZE), MAX_SIZE)
        fresh = replace(self, size=size, seed=(self.seed + 1) * 10**7 + len(dataset))
        return add_dataset(dataset, fresh.dataset())


@dataclass(frozen=True)
class Measured:
    """Columns of a table in the resources."""

    title: str
    file: str
    inputs: tuple[str, ...]
    credit: str
    settings: Settings
    target: str = mark("species")

    def dataset(self) -> Dataset:
        import gzip  # which start-up does without

        data = (files("logreg_gui.resources") / "examples" / self.file).read_bytes()
        text = (gzip.decompress(data) if self.file.endswith(".gz") else data).decode()
        rows = list(csv.DictReader(text.splitlines()))
        X = np.array([[float(row[name]) for name in self.inputs] for row in rows])
        classes, y = np.unique([row[self.target] for row in rows], return_inverse=True)
        inputs = tuple(Input(tr(name)) for name in self.inputs)
        source = Source(tr(self.title), credit=tr(self.credit))
        return make_dataset(
            inputs,
            X,
            tr(self.target),
            y.astype(float),
            tuple(tr(str(each)) for each in classes),
            source,
        )


def _settings(degree: int, lam: float) -> Settings:
    return Settings(degree=degree, lam=lam, held_out=0.25)


EXAMPLES: dict[str, Generated | Measured] = {
    "exams": Generated(
        mark("Exam scores"),
        shapes.exam_scores,
        _settings(1, 0.1),
        noise=0.1,
        size=100,
        unit=35,
        inputs=(mark("exam 1"), mark("exam 2")),
        target=mark("admitted"),
    ),
    "microchips": Generated(
        mark("Microchips"),
        shapes.microchips,
        _settings(6, 1),
        noise=0.12,
        size=120,
        seed=4,
        inputs=(mark("test 1"), mark("test 2")),
        target=mark("accepted"),
    ),
    "blobs": Generated(mark("Blobs"), shapes.blobs, _settings(1, 0.1), noise=0.6),
    "moons": Generated(mark("Moons"), shapes.moons, _settings(3, 1), noise=0.25, seed=4),
    "circles": Generated(mark("Circles"), shapes.circles, _settings(2, 0.1), noise=0.14),
    "xor": Generated(mark("XOR"), shapes.xor, _settings(2, 0.1), noise=0.1),
    "spiral": Generated(mark("Spiral"), shapes.spiral, _settings(7, 0.001), noise=0.04, size=300),
    "three": Generated(
        mark("Three classes"), shapes.blobs, _settings(1, 0.1), noise=0.45, classes=("0", "1", "2")
    ),
    "four": Generated(
        mark("Four classes"),
        shapes.blobs,
        _settings(2, 1),
        0.35,
        size=200,
        classes=("0", "1", "2", "3"),
    ),
    "tumours": Generated(
        mark("Tumour sizes"),
        shapes.tumour_sizes,
        Settings(lam=0.1, scale=False),
        noise=0.15,
        size=20,
        seed=3,
        unit=2,
        inputs=(mark("size (cm)"),),
        target=mark("malignant"),
    ),
    "hollows": Generated(  # a key of saved files
        mark("Two local minima"),
        shapes.with_outliers,
        Settings(model="logistic-squared", optimizer="gd"),
        noise=0.1,
        size=12,
        seed=5,
        unit=3,
        inputs=("x",),
    ),
    "houses": Generated(
        mark("House prices"),
        shapes.house_prices,
        Settings(model="linear", degree=2, held_out=0.25),
        noise=0.2,
        size=32,
        seed=4,
        unit=150,
        inputs=(mark("floor area (m²)"),),
        target=mark("price (thousands)"),
        classes=(),
    ),
    "iris": Measured(
        mark("Iris flowers"),
        "iris.csv",
        (mark("petal length (cm)"), mark("petal width (cm)")),
        mark("Data: R. A. Fisher (1936)."),
        _settings(2, 1),
    ),
    "penguins": Measured(
        mark("Palmer penguins"),
        "penguins.csv",
        (mark("bill length (mm)"), mark("flipper length (mm)")),
        mark("Data: Gorman, Williams and Fraser (2014), Palmer Station LTER; CC0."),
        _settings(1, 1),
    ),
    "digits": Measured(
        mark("Handwritten digits"),
        "digits.csv.gz",
        tuple(f"pixel{place}" for place in range(64)),
        mark("Data: E. Alpaydin and C. Kaynak (1998), UCI Machine Learning Repository; CC BY 4.0."),
        Settings(lam=100, scale=False, held_out=0.25),
        target=mark("digit"),
    ),
}


def example(key: str) -> Experiment:
    return Experiment(EXAMPLES[key].dataset(), EXAMPLES[key].settings)


def first_example() -> Experiment:
    """What a newcomer sees. Gradient descent would stop short of the overfit that they look for."""
    return example("moons")


def empty_canvas(inputs: int = 2, classes: bool = True) -> Experiment:
    """Unscaled and, for classes, lightly penalised: two clicks give the line that one expects."""
    columns = (Input("x1"), Input("x2")) if inputs == 2 else (Input("x"),)
    names = ("0", "1") if classes else ()
    dataset = make_dataset(
        columns, np.zeros((0, inputs)), "y", np.zeros(0), names, Source(tr("Drawing"))
    )
    settings = Settings(lam=0.1, scale=False) if classes else Settings("linear", scale=False)
    return Experiment(dataset, settings)
