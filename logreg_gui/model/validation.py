"""Cross-validated sweeps, the learning curve and the bootstrap. All are seeded.

Every fit learns its own scaling from its own training rows, and is solved exactly.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from logreg_gui.model.arrays import Floats, Ints, Mask
from logreg_gui.model.limits import InputError
from logreg_gui.model.metrics import example_losses
from logreg_gui.model.options import Options
from logreg_gui.model.problem import Problem, Rows
from logreg_gui.model.result import Fit
from logreg_gui.model.training import solving

FOLDS = 5


@dataclass(frozen=True)
class Trial:
    """Mean losses over the folds, without the penalty, at one value of what is varied."""

    value: float
    training: float
    validation: float
    parameters: Floats | None = None  # (k, n) of the fit to all the rows


# Yields the trials so far after each new one, and None in between.
Sweep = Generator[list[Trial] | None, None, list[Trial]]


def dealing_order(rows: Rows) -> Ints:
    """A shuffle of the rows in which any first few hold each class in about its share."""
    shuffled = np.random.default_rng(0).permutation(len(rows))
    if rows.classes is None:
        return shuffled
    labels, places = rows.y[shuffled], np.empty(len(rows))
    for label in np.unique(labels):
        members = labels == label
        places[members] = np.arange(members.sum()) / members.sum()
    return shuffled[np.argsort(places, kind="stable")]


def folds_of(rows: Rows) -> list[Mask]:
    """The validation rows of each fold, with every class spread evenly over them."""
    if len(rows) < FOLDS:
        raise InputError(f"Cross-validation needs at least {FOLDS} training points. Add more.")
    order = dealing_order(rows)
    if rows.classes is not None:
        order = order[np.argsort(rows.y[order], kind="stable")]
    numbers = np.argsort(order) % FOLDS
    return [numbers == fold for fold in range(FOLDS)]


def sweep(rows: Rows, options: Options, setting: str, values: Sequence[float]) -> Sweep:
    """Vary one option. Values at which the fit is refused are passed over."""
    folds, trials, refusal = folds_of(rows), list[Trial](), None
    for value in values:
        varied = replace(options.solved_exactly(), **{setting: value})  # type: ignore[arg-type]
        try:
            whole = yield from solving(Problem(rows, varied))
            splits = ((rows.take(~fold), rows.take(fold)) for fold in folds)
            losses = yield from _mean_losses(splits, varied)
        except InputError as error:
            refusal = error
            continue
        trials = [*trials, Trial(value, *losses, whole.parameters_at())]
        yield trials
    if refusal and not trials:
        raise refusal
    return trials


def learning_sizes(m: int) -> list[int]:
    """Up to as many rows as every fold trains on."""
    most = m - -(-m // FOLDS)
    return sorted({round(size) for size in np.geomspace(min(max(4, most / 100), most), most, 14)})


def learning_curve(rows: Rows, options: Options) -> Sweep:
    """Train on ever more of each fold's rows, and validate on all that the fold leaves out."""
    folds, order, trials = folds_of(rows), dealing_order(rows), list[Trial]()
    for size in learning_sizes(len(rows)):
        splits = ((rows.take(order[~fold[order]][:size]), rows.take(fold)) for fold in folds)
        losses = yield from _mean_losses(splits, options.solved_exactly())
        trials = [*trials, Trial(size, *losses)]
        yield trials
    return trials


def bootstrap_samples(m: int, count: int) -> Generator[Ints]:
    random = np.random.default_rng(0)
    return (random.integers(m, size=m) for _ in range(count))


def bootstrap(
    rows: Rows, options: Options, count: int
) -> Generator[list[Fit] | None, None, list[Fit]]:
    """Fits to samples drawn from the rows with replacement."""
    fits: list[Fit] = []
    for sample in bootstrap_samples(len(rows), count):
        fits = [*fits, (yield from solving(Problem(rows.take(sample), options.solved_exactly())))]
        yield fits
    return fits


def _mean_losses(
    splits: Generator[tuple[Rows, Rows]], options: Options
) -> Generator[None, None, tuple[float, float]]:
    losses = []
    for parts in splits:
        fit = yield from solving(Problem(parts[0], options))
        losses.append([example_losses(fit, part.y, fit.scores(part.X)).mean() for part in parts])
    training, validation = np.nan_to_num(np.mean(losses, axis=0), nan=1e300, posinf=1e300)
    return float(training), float(validation)
