"""The result for a sigmoid, whose one argument leaves few ways of calling it."""

from collections.abc import Generator

import numpy as np

from logreg_gui.homework import names, wording
from logreg_gui.homework.cases import cases_for
from logreg_gui.homework.code import Function
from logreg_gui.homework.conventions import SHAPES, Slot
from logreg_gui.homework.matching import Matcher, possible_mistakes
from logreg_gui.homework.mistakes import Mistake
from logreg_gui.homework.results import Result, Status
from logreg_gui.homework.running.messages import Answer, Failure
from logreg_gui.homework.running.runner import Runner
from logreg_gui.model.arrays import Floats
from logreg_gui.translation import paragraph, tr

CASES = cases_for("sigmoid")
_MATCHER = Matcher("sigmoid", CASES, possible_mistakes("sigmoid"))


def judge_sigmoid(function: Function, runner: Runner) -> Generator[None, None, Result | None]:
    """One whose name does not say that it is a sigmoid counts only if its values say so."""
    found = yield from _on_any_array(function, runner)
    right = tr("Right.")
    if isinstance(found, Failure) and not found.is_final:
        one_by_one = yield from _on_numbers(function, runner)
        if not isinstance(one_by_one, Failure):
            found, right = one_by_one, tr("Right, for one number at a time. It takes no array.")
    is_named = names.named_kind(function) == "sigmoid"
    if isinstance(found, Failure):
        return _failed(function, found) if is_named else None
    if _MATCHER.is_right(found):
        return _result(function, "right", right)
    for (mistake,) in filter(None, _MATCHER.explanations(found, 1)):
        if is_named or mistake.changes["sigmoid"] is not np.exp:
            sentences = wording.mistake_sentences(mistake, "sigmoid")
            return _result(function, "wrong", sentences, mistake)
    if not is_named:
        return None
    if not any(values.any() for values in found):
        return _result(function, "unfinished", tr(wording.UNFINISHED))
    example = wording.compared("sigmoid", CASES[1], found[1])
    return _result(function, "wrong", paragraph(tr(wording.UNEXPLAINED), example))


def _result(function: Function, status: Status, message: str, *mistakes: Mistake) -> Result:
    return Result(function.name, ("sigmoid",), function.place, status, message, mistakes)


def _failed(function: Function, failure: Failure) -> Result | None:
    if function.is_template or failure.error.startswith("NotImplemented"):
        return _result(function, "unfinished", tr(wording.UNFINISHED))
    if failure.cause in ("data", "module") or _is_our_fault(failure, function):
        return None
    return _result(function, *wording.stopped(failure))


def _is_our_fault(failure: Failure, function: Function) -> bool:
    """A method called `sigmoid` may take X, and use the object's weights."""
    return bool(function.owner) and (bool(function.attributes) or not failure.places)


def _call(
    function: Function, runner: Runner, z: object, container: str = "array"
) -> Generator[None, None, Floats | Failure]:
    arguments = {Slot("parameter", function.parameters[0].name, "z"): z}
    for parameter in function.constructor or ():
        if not parameter.optional:
            arguments[Slot("constructor", parameter.name, "")] = 1
    answer = yield from runner.call_with(function, arguments, container)
    if not isinstance(answer, Answer):
        return answer
    returned = [array for key, array in answer.values.items() if key[0] == "returned"]
    return returned[0].ravel() if returned else np.zeros(0)


def _on_any_array(
    function: Function, runner: Runner
) -> Generator[None, None, list[Floats] | Failure]:
    """It need only take the kind of array that its callers make. If it takes none, the failure
    is the one on the usual kind."""
    if runner.program.octave is not None:
        return (yield from _on_arrays(function, runner, "column", "array"))
    usual = yield from _on_arrays(function, runner, "flat", "array")
    if not isinstance(usual, Failure) or usual.is_final:
        return usual
    for shape, container in (("column", "array"), ("row", "array"), ("column", "matrix")):
        found = yield from _on_arrays(function, runner, shape, container)
        if isinstance(found, Failure):
            if found.is_final:
                break
        elif all(values.size == case.theta.size for values, case in zip(found, CASES, strict=True)):
            return found
    return usual


def _on_arrays(
    function: Function, runner: Runner, shape: str, container: str
) -> Generator[None, None, list[Floats] | Failure]:
    found = []
    for case in CASES:
        z = case.theta.reshape(SHAPES[shape])
        if isinstance(values := (yield from _call(function, runner, z, container)), Failure):
            return values
        found.append(values)
    return found


def _on_numbers(
    function: Function, runner: Runner
) -> Generator[None, None, list[Floats] | Failure]:
    found = []
    for case in CASES:
        row = []
        for z in case.theta.tolist():
            if isinstance(values := (yield from _call(function, runner, z)), Failure):
                return values
            row.append(values)
        found.append(np.concatenate(row))
    return found
