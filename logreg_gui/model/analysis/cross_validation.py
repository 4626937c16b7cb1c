"""Cross-validated sweeps, the learning curve and the bootstrap. All are seeded.

Every fit learns its own scaling from its own training rows, and is solved exactly.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from logreg_gui.limits import InputError
from logreg_gui.model.analysis.metrics import example_losses
from logreg_gui.model.arrays import Floats, Ints, Mask
from logreg_gui.model.fitting.loop import solving
from logreg_gui.model.fitting.minimum import follow
from logreg_gui.model.fitting.options import Options
from logreg_gui.model.fitting.preparation import Problem, Rows
from logreg_gui.model.fitting.result import Fit
from logreg_gui.model.losses import Loss
from logreg_gui.model.objective import Design, Matrix, Objective, condensed
from logreg_gui.model.solvers.automatic import automatic
from logreg_gui.model.solvers.conditioning import change_coordinates
from logreg_gui.pausing import relayed
from logreg_gui.translation import tr

FOLDS = 5
FEW_ROWS = 20  # of which a learning curve takes every number
MOST_KEPT = 3_000_000  # entries of terms, for each fold; more are built anew for each λ


@dataclass(frozen=True)
class Trial:
    """Mean losses over the folds, without the penalty, at one value of what is varied."""

    value: float
    training: float
    validation: float
    parameters: Floats | None = None  # (k, n) of the fit to all the rows


# Yields the trials so far after each new one, and None in between.
Sweep = Generator[list[Trial] | None, None, list[Trial]]


def stratified_order(rows: Rows) -> Ints:
    """A shuffle of the rows in which any first few hold each class in about its share."""
    shuffled = np.random.default_rng(0).permutation(len(rows))
    if rows.classes is None:
        return shuffled
    labels = rows.y[shuffled]
    places = np.empty(len(rows))
    for label in np.unique(labels):
        members = labels == label
        places[members] = np.arange(members.sum()) / members.sum()
    return shuffled[np.argsort(places, kind="stable")]


def folds_of(rows: Rows) -> list[Mask]:
    """The validation rows of each fold, with every class spread evenly over them."""
    if len(rows) < FOLDS:
        raise InputError(
            tr("Cross-validation needs at least {folds} training points. Add more.", folds=FOLDS)
        )
    order = stratified_order(rows)
    if rows.classes is not None:
        order = order[np.argsort(rows.y[order], kind="stable")]
    numbers = np.argsort(order) % FOLDS
    return [numbers == fold for fold in range(FOLDS)]


def sweep(
    rows: Rows,
    options: Options,
    setting: str,
    values: Sequence[float],
    validation: Mask | None = None,
) -> Sweep:
    """Vary one option. Values at which the fit is refused are passed over.

    The `validation` rows, where there are any, take the place of the folds.
    """
    whole = _FoldFit(rows, validation)
    folds = [_FoldFit(rows, fold) for fold in folds_of(rows)] if validation is None else []
    trials = list[Trial]()
    refusal = None
    for value in values:
        varied = replace(options.solved_exactly(), **{setting: value})  # type: ignore[arg-type]
        try:
            yield from relayed(whole.solve(varied, whole.change), lambda _: None)
            for fold in folds:
                yield from relayed(fold.solve(varied, whole.change), lambda _: None)
        except InputError as error:
            refusal = error
            continue
        losses = _finite_means([fold.losses for fold in folds or [whole]])
        trials = [*trials, Trial(value, *losses, whole.parameters)]
        yield trials
    if refusal and not trials:
        raise refusal
    return trials


class _FoldFit:
    """The fit without one fold. From one λ to the next it keeps its terms and its place."""

    def __init__(self, rows: Rows, fold: Mask | None) -> None:
        self._rows = rows
        self._fold = fold
        self._options: Options | None = None
        self._problem: Problem | None = None
        self._matrix: Matrix | None = None  # the terms of the last least-squares fit
        self._condensed: tuple[Matrix, Loss] | None = None
        self._weights: Floats = np.zeros(0)  # by objective
        self.parameters: Floats = np.zeros(0)  # (k, n)
        self.change: Floats | float = 0.0  # of the weights, since the last λ
        self._miss: Floats | float = 0.0  # by which that differed from what was expected
        self.losses = (0.0, 0.0)  # of the training rows, and of the fold

    def solve(self, options: Options, like: Floats | float = 0.0) -> Generator[None]:
        """The weights are expected to change `like` this, and to miss that as they did last."""
        last = self._options
        same_terms = last is not None and replace(last, lam=options.lam) == options
        if same_terms and self._problem:
            problem = self._problem.with_lambda(options.lam)
        else:
            problem = Problem(self._rows, options, self._fold)
        coordinates = problem.stable
        objectives = problem.objectives(coordinates)
        is_kept = coordinates.design.X.size < MOST_KEPT
        if is_kept and problem.losses[0].quadratic:
            objectives = [self._on_few_rows(objectives[0])]
        starts: Floats = np.zeros((len(objectives), objectives[0].size))
        # Only where there is a single minimum does the start make no difference.
        warm = last and same_terms and last.lam and options.lam and problem.losses[0].convex
        if warm and options.is_sparse:  # a guess would undo the zeros
            starts = self.parameters
        elif warm:
            starts = change_coordinates(self._weights + like + self._miss, coordinates.from_weights)
        minima = []
        for objective, start in zip(objectives, starts, strict=True):
            minima.append((yield from follow(automatic(objective, start))))
        found = np.array([each.theta for each in minima])
        weights = change_coordinates(found, coordinates.to_weights)
        self.change = weights - self._weights if warm else 0.0
        self._miss = self.change - like if np.any(like) else 0.0
        self._options = options
        self._weights = weights
        if options.is_sparse:  # the coordinates are the textbook's
            self.parameters = found
        else:
            to_parameters = None if options.scale else problem.basis.to_theta
            self.parameters = change_coordinates(problem.split(weights), to_parameters)
        self._problem = problem if is_kept else None
        if self._fold is not None:
            penalty = objectives[0].design.penalty
            training = [max(each.cost - penalty.at(each.theta)[0], 0) for each in minima]
            held_out = [problem.held_out_costs(k, row[None]) for k, row in enumerate(weights)]
            self.losses = sum(training) / len(minima), float(np.mean(np.array(held_out)))

    def _on_few_rows(self, objective: Objective) -> Objective:
        """Once its terms have served twice, least squares needs no more passes over the rows."""
        matrix = objective.design.matrix
        if matrix is not self._matrix:
            self._matrix, self._condensed = matrix, None
            return objective
        self._condensed = self._condensed or condensed(matrix, objective.loss)
        return Objective(Design(self._condensed[0], objective.design.penalty), self._condensed[1])


def learning_sizes(m: int, has_validation_set: bool = False) -> list[int]:
    """Up to as many rows as every fold trains on."""
    if has_validation_set and m <= FEW_ROWS:
        return list(range(min(2, m), m + 1))
    most = m if has_validation_set else m - -(-m // FOLDS)
    return sorted({round(size) for size in np.geomspace(min(max(4, most / 100), most), most, 14)})


def learning_curve(rows: Rows, options: Options, validation: Mask | None = None) -> Sweep:
    """Train on ever more of each fold's rows, and validate on all that the fold leaves out.

    The `validation` rows, where there are any, take the place of the folds.
    """
    if validation is None:
        folds, order = folds_of(rows), stratified_order(rows)
    else:
        folds, order = [validation], np.flatnonzero(~validation)
        if rows.classes is not None or len(order) > FEW_ROWS:  # else as they come, as in the course
            order = order[stratified_order(rows.take(order))]
    trials = list[Trial]()
    for size in learning_sizes(len(order), validation is not None):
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
        each = (example_losses(fit, part.y, fit.scores(part.X)) for part in parts)
        losses.append([float(np.nanmean(part)) for part in each])
    return _finite_means(losses)


def _finite_means(losses: Sequence[Sequence[float]]) -> tuple[float, float]:
    training, validation = np.nan_to_num(np.mean(losses, axis=0), nan=1e300, posinf=1e300)
    return float(training), float(validation)
