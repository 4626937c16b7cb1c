"""The table of mistakes. Of two that give the same numbers, the earlier is named."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

import numpy as np

from logreg_gui.homework.formulas import Role, Version
from logreg_gui.model.arrays import Floats
from logreg_gui.model.lecture import sigmoid
from logreg_gui.translation import mark


@dataclass(frozen=True, eq=False)
class Mistake:
    key: str
    roles: tuple[Role, ...]
    sentence: str  # marked for translation; {number} is the number that was written in
    scene: str  # that explains it, as `find_scene` takes it
    changes: dict[str, Any]  # to the fields of a Version
    clue: str = ""  # a pattern that the code must hold, where the numbers alone leave doubt
    written_in: Callable[[Any], dict[str, Any]] | None = None  # the changes, from a number
    number: float | None = None

    def applied(self, version: Version) -> Version:
        return replace(version, **self.changes)

    def with_number(self, number: float) -> "Mistake":
        assert self.written_in
        return replace(self, changes=self.written_in(number), number=number)


SIGMOID = "sigmoid/shape"
DECISION = "sigmoid/threshold"
SCORE = "boundaries/line"
SUM = "likelihood/log-loss"
LOSS = "likelihood/surprise"
DOWNHILL = "descent/downhill"
SLOPE = "descent/gradient"
STEP = "descent/one-step"
AT_ONCE = "descent/vectorised"
RATE = "descent/overshoot"
PENALTY = "remedies/penalty"
STRENGTH = "remedies/three-lambdas"
INTERCEPT = "remedies/huge-lambda"
SHRINK = "normal-equation/shrink"

COST: tuple[Role, ...] = ("cost",)
GRADIENT: tuple[Role, ...] = ("gradient",)
DESCENT: tuple[Role, ...] = ("descent",)
PREDICT: tuple[Role, ...] = ("predict",)
PROBABILITY: tuple[Role, ...] = ("probability",)
SLOPES: tuple[Role, ...] = ("gradient", "descent")
SUMS: tuple[Role, ...] = ("cost", *SLOPES)
SCORES: tuple[Role, ...] = (*SUMS, "predict", "probability")
SIGMOIDS: tuple[Role, ...] = ("sigmoid", *SUMS, "probability")
LOOP = r"\b(for|while)\b"


def _entry(key: str, roles: tuple[Role, ...], scene: str, sentence: str, **changes: Any) -> Mistake:
    clue, written_in = changes.pop("clue", ""), changes.pop("written_in", None)
    return Mistake(key, roles, sentence, scene, changes, clue, written_in)


def _divided_each_time(rows: Floats) -> Floats:
    """Less the last division, which the formulas make."""
    total: Floats = float(len(rows)) ** np.arange(1 - len(rows), 1) @ rows
    return total


def _one_divided_each_time(part: slice) -> Callable[[Floats], Floats]:
    def total(rows: Floats) -> Floats:
        sums: Floats = rows.sum(axis=0)
        sums[part] = _divided_each_time(rows)[part]
        return sums

    return total


def _h_carried_over(X: Floats, theta: Floats) -> Floats:
    return np.array(list(accumulate(X @ theta, lambda before, z: sigmoid(before) + z)))


def _without_intercept(X: Floats, theta: Floats) -> Floats:
    return X[:, 1:] @ theta[1:]


def _each(n: int) -> list[slice]:
    return [slice(j, j + 1) for j in range(n)]


FIRST, REST = slice(0, 1), slice(1, None)

# fmt: off
MISTAKES = (
    _entry("penalises_intercept", SUMS, INTERCEPT,
           mark("θ₀ is in the penalty, which pulls every h towards 0.5."),
           penalised=slice(0, None)),

    _entry("ignores_argument", DESCENT, STRENGTH,
           mark("The λ that is handed in never reaches the gradient, so nothing is regularized."),
           lam=0.0, clue="<hands on no λ>"),
    _entry("penalty_missing", SUMS, PENALTY,
           mark("The penalty is missing, so λ has no effect. J and its gradient both need it."),
           lam=0.0),

    _entry("penalty_scale", COST, STRENGTH,
           mark("The penalty is multiplied by m, not divided by it: λ/2*m means (λ/2)·m."),
           strength=lambda lam, m: lam * m),
    _entry("penalty_scale", SLOPES, STRENGTH,
           mark("The penalty is multiplied by m, not divided by it."),
           strength=lambda lam, m: lam * m),
    _entry("penalty_scale", SLOPES, STRENGTH,
           mark("The penalty's slope has λ/2*m, which means (λ/2)·m, where λ/m belongs."),
           strength=lambda lam, m: lam * m / 2),
    _entry("penalty_scale", COST, STRENGTH,
           mark("The penalty has λ/m where λ/2m belongs, so it is twice too strong."),
           strength=lambda lam, m: 2 * lam / m),
    _entry("penalty_scale", SLOPES, SHRINK,
           mark("The penalty's slope has λ/2m where λ/m belongs: the square's 2 cancels the half."),
           strength=lambda lam, m: lam / m / 2),
    _entry("penalty_scale", SLOPES, SHRINK,
           mark("The penalty's slope has 2λ/m where λ/m belongs: the square's 2 cancels the half."),
           strength=lambda lam, m: 2 * lam / m),
    _entry("penalty_scale", SUMS, STRENGTH,
           mark("The penalty is divided by m twice, so it is m times too weak."),
           strength=lambda lam, m: lam / m**2),
    _entry("penalty_scale", SUMS, STRENGTH,
           mark("The penalty is not divided by m, so it is m times as strong as the lecture's."),
           strength=lambda lam, m: lam),
    _entry("penalty_scale", SUMS, STRENGTH,
           mark("The penalty is not divided by 2m, so it is far stronger than the lecture's."),
           strength=lambda lam, m: 2 * lam),

    _entry("penalty_form", COST, PENALTY,
           mark("The weights in the penalty are not squared, so a negative one lowers J."),
           penalty=np.sum),
    _entry("penalty_form", COST, PENALTY,
           mark("The penalty has the sizes of the weights, not their squares."),
           penalty=lambda w: np.abs(w).sum()),
    _entry("penalty_form", COST, PENALTY,
           mark("The penalty has the length of the weights, not its square."),
           penalty=np.linalg.norm),
    _entry("penalty_form", COST, PENALTY,
           mark("The penalty has the weights doubled, not squared."),
           penalty=lambda w: 2 * w.sum(), clue=r"[^*]\*\s*2\b"),
    _entry("penalty_form", COST, PENALTY,
           mark("The penalty is the square of the sum, not the sum of the squares."),
           penalty=lambda w: w.sum() ** 2),
    _entry("penalty_form", SLOPES, SHRINK,
           mark("The penalty's slope is summed to one number, but each weight has its own."),
           shrinkage=np.sum),
    _entry("penalty_form", SLOPES, SHRINK,
           mark("The penalty's slope is summed to one number, which is added to every entry."),
           shrinkage=lambda theta: theta[1:].sum(), penalised=slice(0, None)),
    _entry("penalty_form", SLOPES, SHRINK,
           mark("The penalty's slope has the weights squared. The square belongs in J alone."),
           shrinkage=np.square),
    _entry("penalty_form", SLOPES, SHRINK,
           mark("The penalty's slope is the sum of the squares, which belongs in J alone."),
           shrinkage=lambda w: w @ w),
    _entry("penalty_form", SUMS, PENALTY,
           mark("The penalty skips θ₁, the first input's weight. Only the intercept is left out."),
           penalised=slice(2, None)),
    _entry("penalty_form", SUMS, PENALTY,
           mark("The penalty skips the last weight. Only the intercept is left out."),
           penalised=slice(1, -1)),

    _entry("not_averaged", SUMS, SUM,
           mark("The sum over the examples is not divided by m, so it grows with the data."),
           divisor=lambda m, n: 1),
    _entry("not_averaged", SUMS, SUM,
           mark("Neither the sum over the examples nor the penalty is divided by m."),
           divisor=lambda m, n: 1, strength=lambda lam, m: lam),
    _entry("not_averaged", COST, SUM,
           mark("Only the term for y = 1 is divided by m."), undivided=REST),
    _entry("not_averaged", COST, SUM,
           mark("Only the term for y = 0 is divided by m."), undivided=FIRST),
    _entry("not_averaged", SLOPES, SLOPE,
           mark("The intercept's slope is not divided by m, though the others are."),
           undivided=FIRST),
    _entry("not_averaged", SLOPES, SLOPE,
           mark("Only the intercept's slope is divided by m."), undivided=REST),
    *(_entry("not_averaged", SUMS, SUM,
             mark("The sum is divided by the number of columns, not the number of examples."),
             **changes)
      for changes in list[dict[str, Any]]([
          {"divisor": lambda m, n: n},
          {"divisor": lambda m, n: n - 1},
          {"count": lambda m, n: n},
          {"count": lambda m, n: n - 1},
      ])),
    _entry("not_averaged", SUMS, SUM,
           mark("The sum is divided by 2m, as for squared error. The log loss has no half."),
           divisor=lambda m, n: 2 * m),
    _entry("not_averaged", SUMS, SUM,
           mark("The sum over the examples is divided by m twice."), divisor=lambda m, n: m * m),
    _entry("not_averaged", SUMS, SUM,
           mark("The sum over the examples is multiplied by m, not divided by it."),
           divisor=lambda m, n: 1 / m),

    _entry("sign", COST, LOSS,
           mark("The loss has the wrong sign, so a worse fit gets a lower J."), sign=-1),
    _entry("sign", COST, LOSS,
           mark("The term for y = 0 has the wrong sign, so it rewards a wrong answer."),
           signs=(1, -1)),
    _entry("sign", COST, LOSS,
           mark("The term for y = 1 has the wrong sign, so it rewards a wrong answer."),
           signs=(-1, 1)),
    _entry("sign", DESCENT, DOWNHILL,
           mark("Each step goes up the slope, not down it, so J rises."), direction=(-1, -1)),
    _entry("sign", DESCENT, DOWNHILL,
           mark("The intercept steps up its slope, not down it."), direction=(-1, 1)),
    _entry("sign", DESCENT, DOWNHILL,
           mark("The weights step up their slopes, and only the intercept down."),
           direction=(1, -1)),
    _entry("sign", SLOPES, SLOPE,
           mark("The errors are y − h, not h − y, so descent goes uphill."), sign=-1),
    _entry("sign", ("cost", "gradient"), DOWNHILL,
           mark("The whole has the wrong sign, so descent goes uphill."),
           sign=-1, strength=lambda lam, m: -lam / m),
    _entry("sign", SUMS, PENALTY,
           mark("The penalty is subtracted, so it rewards large weights."),
           strength=lambda lam, m: -lam / m),
    _entry("sign", PREDICT, DECISION,
           mark("The classes are swapped: 1 is predicted where h is below 0.5."),
           decide=lambda z, h: h < 0.5),

    _entry("log_base", COST, LOSS,
           mark("The logarithm is to base 10. The natural one belongs here."), log=np.log10),
    _entry("log_base", COST, LOSS,
           mark("The logarithm is to base 2. The natural one belongs here."), log=np.log2),

    *(_entry("no_sigmoid", roles, SIGMOID,
             mark("z is used where h belongs: it has not been through the sigmoid."),
             sigmoid=lambda z: z, clue=clue)
      for roles, clue in ((SUMS, ""), (PROBABILITY, r"^[\w.]*predict_?prob"))),

    _entry("sigmoid_wrong", SIGMOIDS, SIGMOID,
           mark("The sigmoid has eᶻ where e⁻ᶻ belongs, so it falls where it should rise."),
           sigmoid=lambda z: sigmoid(-z)),
    _entry("sigmoid_wrong", SIGMOIDS, SIGMOID,
           mark("The sigmoid lacks a bracket: 1 is divided by 1 alone, and e⁻ᶻ is added after."),
           sigmoid=lambda z: 1 + np.exp(-z)),
    _entry("sigmoid_wrong", SIGMOIDS, SIGMOID,
           mark("The sigmoid lacks a bracket, and has eᶻ where e⁻ᶻ belongs."),
           sigmoid=lambda z: 1 + np.exp(z)),
    _entry("sigmoid_wrong", SIGMOIDS, SIGMOID,
           mark("The sigmoid subtracts e⁻ᶻ from 1, so it does not stay between 0 and 1."),
           sigmoid=lambda z: 1 / (1 - np.exp(-z))),
    _entry("sigmoid_wrong", SIGMOIDS, SIGMOID,
           mark("The sigmoid has −eᶻ where e⁻ᶻ belongs: the minus is outside the exponent."),
           sigmoid=lambda z: 1 / (1 - np.exp(z))),
    _entry("sigmoid_wrong", SIGMOIDS, SIGMOID,
           mark("The sigmoid's denominator lacks its 1, so h does not stay below 1."),
           sigmoid=np.exp),
    _entry("sigmoid_wrong", SIGMOIDS, SIGMOID,
           mark("The sigmoid divides as matrices do, not entry by entry. One z alone hides this."),
           sigmoid=lambda z: (1 + np.exp(-z)) / np.sum((1 + np.exp(-z)) ** 2)),
    _entry("sigmoid_wrong", (*SUMS, "probability"), SIGMOID,
           mark("The sigmoid is applied twice, so h stays between 0.5 and 0.73."),
           sigmoid=lambda z: sigmoid(sigmoid(z))),

    _entry("threshold_on_z", PREDICT, DECISION,
           mark("0.5 is compared with z. It is the threshold for h; that for z is 0."),
           decide=lambda z, h: z >= 0.5),
    _entry("threshold_on_z", PREDICT, DECISION,
           mark("0 is compared with h, which is always above it. 0 is the threshold for z."),
           decide=lambda z, h: h >= 0, clue=r"[<>]=?\s*0(\.0*)?(?![.\d])|=\s*0\.0\b"),

    _entry("not_reset", SCORES, SCORE,
           mark("z is not set back to 0 for each example, so it carries over from the one before."),
           score=lambda X, theta: np.cumsum(X @ theta), clue=LOOP),
    _entry("not_reset", SCORES, SCORE,
           mark("The sum for z is not set back to 0, so it carries over from the example before."),
           score=lambda X, theta: np.cumsum(_without_intercept(X, theta)) + theta[0], clue=LOOP),
    _entry("not_reset", SCORES, SCORE,
           mark("The sum for z starts from the h of the example before, not from 0."),
           score=_h_carried_over, clue=LOOP),
    _entry("not_reset", SUMS, SUM,
           mark("A sum is not set back to 0 for each example, so early ones count many times."),
           total=lambda rows: np.cumsum(rows, axis=0).sum(axis=0), clue=LOOP),
    _entry("not_reset", SLOPES, SLOPE,
           mark("The error is not set back to 0 for each example, so it carries over to the next."),
           errors=lambda h, y: np.cumsum(h - y), clue=LOOP),
    *(_entry("not_reset", SLOPES, SLOPE,
             mark("The sum is not set back to 0 for each weight, so it carries over to the next."),
             slopes=slopes, clue=LOOP)
      for slopes in (np.cumsum, lambda g: np.r_[g[0], np.cumsum(g[1:])])),
    _entry("not_reset", DESCENT, STEP,
           mark("The gradient is not set back to 0, so it carries over from the step before."),
           keeps_gradient=True),

    _entry("inside_loop", SCORES, SCORE,
           mark("The intercept is added inside the loop over the inputs, so once for each."),
           score=lambda X, theta: X @ theta + (len(theta) - 2) * theta[0], clue=LOOP),
    *(_entry("inside_loop", roles, SUM,
             mark("The division by m is inside the loop, so early examples are divided often."),
             total=total, clue=LOOP)
      for roles, total in ((SUMS, _divided_each_time),
                           (SLOPES, _one_divided_each_time(FIRST)),
                           (SLOPES, _one_divided_each_time(REST)))),
    _entry("inside_loop", SLOPES, SLOPE,
           mark("The intercept's slope is added in the loop over the inputs, so once for each."),
           slopes=lambda g: np.r_[g[0] * (len(g) - 1), g[1:]], clue=LOOP),
    _entry("inside_loop", DESCENT, STEP,
           mark("It returns from inside the loop, after the first step."), steps=1),
    *(_entry("inside_loop", roles, SUM,
             mark("It returns from inside the loop, after the first example."),
             rows=1, clue=LOOP, **changes)
      for roles, changes in list[tuple[tuple[Role, ...], dict[str, Any]]]([
          ((*SUMS, "predict"), {}),
          (SUMS, {"divisor": lambda m, n: 1}),
          (SUMS, {"lam": 0.0}),
      ])),
    _entry("inside_loop", SUMS, SUM,
           mark("Only the last example counts: the sum starts afresh inside the loop, or is added "
                "to after it."),
           total=lambda rows: rows[-1].copy(), clue=LOOP),
    _entry("inside_loop", SUMS, PENALTY,
           mark("It returns from inside the loop, after the first weight's penalty."),
           penalised=slice(1, 2), clue=LOOP),
    _entry("inside_loop", GRADIENT, SLOPE,
           mark("It returns from inside the loop, after the first slope."),
           slopes=lambda g: np.r_[g[0], 0 * g[1:]], lam=0.0, clue=LOOP),

    *(_entry("not_simultaneous", DESCENT, AT_ONCE,
             mark("One weight is updated before the next slope is found. A step takes all its "
                  "slopes at the same θ."),
             groups=groups)
      for groups in (_each,
                     lambda n: [*_each(n)[1:], FIRST],
                     lambda n: [FIRST, REST],
                     lambda n: [REST, FIRST],
                     lambda n: [slice(0, 2), *_each(n)[2:]])),

    _entry("ignores_argument", SCORES, SCORE,
           mark("The intercept is left out of z, so the boundary must pass through the origin."),
           score=_without_intercept, clue="<has b>"),
    _entry("changes_argument", SUMS, INTERCEPT,
           mark("θ₀ is set to 0 before h is found. It stays out of the penalty, but not out of z."),
           score=_without_intercept, clue=r"[\[(][\s:,01]+[\])]\s*=\s*0"),
    *(_entry("ignores_argument", SCORES if stale == "X" else SUMS, STEP,
             mark("The data come from a global variable, not from the argument."),
             stale=stale, clue="<global data>")
      for stale in ("X", "y", "Xy")),
    _entry("ignores_argument", SUMS, STRENGTH,
           mark("λ is always {number}, whatever is handed in."),
           written_in=lambda k: {"lam": k} if k else {}),
    _entry("ignores_argument", DESCENT, RATE,
           mark("α is always {number}, whatever is handed in."),
           written_in=lambda k: {"alpha": k} if 0 < k <= 1 else {}),
    _entry("ignores_argument", DESCENT, STEP,
           mark("It always takes {number} steps, whatever is handed in."),
           written_in=lambda k: {"steps": int(k)} if 2 <= k <= 20_000 else {},
           clue="<ignores steps>"),

    _entry("fixed_size", SUMS, SUM,
           mark("m is written in as {number}, so it is right only for that many examples."),
           written_in=lambda k: {"count": lambda m, n: k} if k >= 3 else {}),
    _entry("fixed_size", SUMS, SUM,
           mark("The sum is always divided by {number}, however many examples there are."),
           written_in=lambda k: {"divisor": lambda m, n: k} if k >= 3 else {}),
    _entry("fixed_size", (*SUMS, "predict"), SUM,
           mark("Only the first {number} examples are used, however many there are."),
           written_in=lambda k: {"rows": int(k)} if 2 <= k < 40 else {}),
    *(_entry("fixed_size", roles, SCORE,
             mark("The number of inputs is written in as {number}, so any more are left out."),
             written_in=written_in, clue="<few inputs>")
      for roles, written_in in list[tuple[tuple[Role, ...], Any]]([
          (SCORES, lambda k: {"weights": k + 1}),
          (SUMS, lambda k: {"penalised": slice(1, k + 1)}),
          (SUMS, lambda k: {"weights": k + 1, "penalised": slice(1, k + 1)}),
          (SLOPES, lambda k: {"kept": k + 1}),
          (SLOPES, lambda k: {"kept": k + 1, "penalised": slice(1, k + 1)}),
          (SLOPES, lambda k: {"kept": k + 1, "weights": k + 1}),
          (SLOPES, lambda k: {"kept": k + 1, "weights": k + 1, "penalised": slice(1, k + 1)}),
      ])),

    *(_entry("broadcast", roles, SUM,
             mark("A column meets a row, so every h is paired with every y in an m × m table."),
             table=table)
      for roles, table in ((SUMS, lambda t: t.sum(axis=1)),
                           (SUMS, lambda t: t.mean(axis=1)),
                           (SLOPES, lambda t: t.sum(axis=0)),
                           (SLOPES, lambda t: t.mean(axis=0)),
                           (GRADIENT, lambda t: t),
                           (GRADIENT, np.transpose))),
    _entry("broadcast", GRADIENT, SHRINK,
           mark("A row meets a column where the penalty is added, so the gradient is a square."),
           crossed=True),
)

# These two leave no trace in the numbers. They are seen in what a call does.
CHANGES_ARGUMENT = _entry(
    "changes_argument", (), STEP,
    mark("It changes the caller's “{name}”: {before} went in, and was {after} afterwards. A second "
         "name for an array is not a copy of it."))
FIXED_SIZE = _entry(
    "fixed_size", (), SCORE,
    mark("A size is written in. It is right for {m} examples of {n} inputs, but fails for "
         "{other_m} examples of {other_n}."))
# fmt: on
