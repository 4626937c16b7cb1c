"""The result for one function: right, a mistake by name, or what is known."""

import re
from collections.abc import Generator, Mapping
from dataclasses import replace

from logreg_gui.homework import expecting, names, probes, wording
from logreg_gui.homework.attempts import Attempt, Search, promises
from logreg_gui.homework.code import Function
from logreg_gui.homework.conventions import Convention
from logreg_gui.homework.explaining import (
    Explained,
    changed_argument,
    explained_parts,
    fewest_mistakes,
    has_broadcast,
    is_blank,
)
from logreg_gui.homework.formulas import Role, value
from logreg_gui.homework.matching import RIGHT
from logreg_gui.homework.mistakes import CHANGES_ARGUMENT, FIXED_SIZE, Mistake
from logreg_gui.homework.names import Kind
from logreg_gui.homework.results import Result, Status, Usage
from logreg_gui.homework.running.messages import Failure
from logreg_gui.homework.running.runner import Runner
from logreg_gui.translation import mark, paragraph, tr

Verdict = (
    Result | str | None
)  # a note if it cannot be judged; None if it is no part of the exercise
_UNCLEAR = mark("{name} was not checked: it is not clear how it is to be called.")
_NEEDS_DATA = mark("{name} was not checked: it uses “{other}”, which only running the file gives.")
_NEEDS_MODULE = mark("{name} was not checked: it needs “{other}”, which is absent.")
_RELIES = mark("{name} cannot be checked until {other} is right.")
_DIFFERS = mark("{name} was not checked: it does something that the lecture does not.")
_IN = {"cost": mark("In the cost:"), "gradient": mark("In the gradient:")}
_OF_SHAPES = re.compile(
    r"shape|broadcast|dimension|index|size|sequence|matmul|nonconformant|out of bound|ambiguous|"
    r"unpack|'(list|float|numpy\.\w+)'|scalar|subscript",
    re.IGNORECASE,
)


def expected_roles(function: Function, kind: Kind) -> tuple[Role, ...]:
    """Going by names alone."""
    if kind != "objective":
        return (kind,)
    gives_cost, gives_gradient = promises(function)
    if not gives_gradient:
        return ("cost",)
    return ("cost", "gradient") if gives_cost else ("gradient",)


class Judge:
    def __init__(
        self, function: Function, runner: Runner, known: Mapping[Function, Result]
    ) -> None:
        self._function, self._runner = function, runner
        self._search = Search(function, runner, known)
        self._is_named = names.named_kind(function) is not None

    def if_right(self, kinds: list[Kind]) -> Generator[None, None, Verdict]:
        self._kind = kinds[0]
        if not (right := (yield from self._search.run(kinds))):
            return None
        parts: Explained = {role: (c, ()) for role, c in right.right_parts().items()}
        return (yield from self._result(right, parts))

    def verdict(self, kinds: list[Kind]) -> Generator[None, None, Verdict]:
        search = self._search
        if right := (yield from self.if_right(kinds)):
            return right
        if not search.attempts and not search.failures:
            return self._note(_UNCLEAR)
        if unfinished := self._unfinished():
            return unfinished
        causes = {failure.cause for _, failure in search.failures}
        explained = yield from fewest_mistakes(search.attempts)
        if explained and not (causes - {"error"} and has_broadcast(explained[1])):
            return (yield from self._result(*explained))
        if not self._is_named:
            return None
        if causes <= {"error"} and (sized := (yield from self._for_one_size())):
            return sized
        answered = [a for a in search.attempts if a.kind == self._kind]
        answered.sort(key=lambda a: (not all(a.parts.values()), -len(a.right_parts())))
        if search.failures and not (answered and all(answered[0].parts.values())):
            return self._failed()
        if not answered:
            return None
        return (yield from self._other_descent(answered)) or (
            yield from self._unexplained(answered[0])
        )

    def _other_descent(self, attempts: list[Attempt]) -> Generator[None, None, Result | None]:
        if self._kind != "descent" or (
            yield from probes.is_right_without_penalty(self._runner, attempts[0], "descent")
        ):
            return None
        for attempt in attempts[:4]:
            if (yield from probes.reaches_minimum(self._runner, attempt)):
                message = tr("Right: its steps are not the lecture's, but they reach the minimum.")
                return self._made("right", message, attempt.convention, attempt)
        return None

    def _result(self, attempt: Attempt, parts: Explained) -> Generator[None, None, Verdict]:
        convention = attempt.convention
        faulty = [r for r in self._search.callees(convention) if r.status != "right"]
        # Where a faulty function has no stand-in, its mistakes show here too.
        replaced = {function.place for function in self._runner.stand_ins}
        inherited = {key for r in faulty if r.place not in replaced for key in r.keys}
        mistakes, sentences = self._named(parts, inherited)
        if inherited and mistakes and "predict" in parts:  # labels cannot show whose fault it is
            return self._note(_RELIES, faulty[0].name)
        if "changes_argument" not in inherited and (changed := changed_argument(attempt)):
            mistakes.append(CHANGES_ARGUMENT)
            sentences.append(changed)
        if not self._is_named and (mistakes and tuple(parts) in (("predict",), ("probability",))):
            return None
        status: Status = "wrong" if mistakes else "right"
        if attempt.outdated:
            status = "wrong" if mistakes else "crashed"
            sentences = [*(sentences or [tr("Its mathematics is right.")])]
            sentences.append(wording.stopped(attempt.outdated)[1])
        elif not mistakes:
            sentences = [tr("Right.")]
            if faulty:
                sentences = [tr("Right in itself, but it relies on {name}.", name=faulty[0].name)]
            sentences += yield from probes.remarks(self._runner, attempt)
        readings = {role: candidate.reading for role, (candidate, _) in parts.items()}
        result = self._made(status, paragraph(*sentences), convention)
        assert result.usage
        usage = replace(result.usage, readings=readings)
        return replace(result, roles=tuple(parts), mistakes=tuple(mistakes), usage=usage)

    def _named(self, parts: Explained, inherited: set[str]) -> tuple[list[Mistake], list[str]]:
        mistakes: list[Mistake] = []
        sentences = []
        for role, (_, explanation) in parts.items():
            own = [m for m in explanation if m.key not in inherited and m not in mistakes]
            if own and len(parts) > 1:
                shared = all(m in other for m in own for _, other in parts.values())
                sentences.append(tr("In the cost and the gradient:") if shared else tr(_IN[role]))
            mistakes += own
            sentences += [wording.mistake_sentences(mistake, role) for mistake in own]
        return mistakes, sentences

    def _unfinished(self) -> Result | None:
        attempts = [attempt for attempt in self._search.attempts if attempt.kind == self._kind]
        attempts.sort(key=lambda attempt: not any(attempt.parts.values()))
        errors = [failure.error for _, failure in self._search.failures]
        if self._is_named and (
            self._function.is_template
            or any(error.startswith("NotImplemented") for error in errors)
            or (attempts and is_blank(attempts[0]))
        ):
            message = tr(wording.UNFINISHED)
            return self._made("unfinished", message, self._first_convention())
        return None

    def _first_convention(self) -> Convention:
        search = self._search
        return search.attempts[0].convention if search.attempts else search.failures[0][0]

    def _for_one_size(self) -> Generator[None, None, Result | None]:
        if single := (yield from probes.on_one_input(self._search, self._kind)):
            return self._made("right", tr("Right, for data of one input."), single.convention)
        if not (found := (yield from probes.only_size(self._search, self._kind))):
            return None
        attempt, (m, n), (other_m, other_n) = found
        message = tr(FIXED_SIZE.sentence, m=m, n=n, other_m=other_m, other_n=other_n)
        result = self._made("wrong", message, attempt.convention)
        assert result.usage
        readings = {role: part.reading for role, part in attempt.right_parts().items()}
        usage = replace(result.usage, readings=readings)
        return replace(result, mistakes=(FIXED_SIZE,), usage=usage)

    def _failed(self) -> Verdict:
        """Of the ways of calling it, the one that got furthest is likeliest to be the student's."""

        def progress(pair: tuple[Convention, Failure]) -> tuple[bool, bool, int]:
            failure = pair[1]
            line = failure.places[0].line if failure.places else 0
            return failure.cause != "error", not _OF_SHAPES.search(failure.error), line

        convention, failure = max(self._search.failures, key=progress)
        if failure.cause == "data":
            return self._note(_NEEDS_DATA, failure.error)
        if failure.cause == "module":
            return self._note(_NEEDS_MODULE, failure.error)
        may_be_ours = _OF_SHAPES.search(failure.error) or "NoneType" in failure.error
        if failure.cause == "error" and not self._is_sure(convention, bool(may_be_ours), failure):
            return self._note(_UNCLEAR)
        return self._made(*wording.stopped(failure), convention)

    def _is_sure(self, convention: Convention, in_doubt: bool, failure: Failure | None) -> bool:
        """Whether what went wrong is surely the function's doing, and not our way of calling it."""
        function = self._function
        is_state = bool(failure and function.owner and "AttributeError" in failure.error)
        if not in_doubt and not is_state:
            return not failure or bool(failure.places) or self._runner.program.octave is not None
        if function.owner and self._kind != "descent" and (failure or not convention.has("theta")):
            return False
        slots = [slot for slot in convention.slots if slot.where == "parameter"]
        is_known = all(slot.meaning in names.meanings(slot.name) for slot in slots)
        is_helper = convention.has("h") or convention.has("z") or _is_for_one_example(function)
        taken = {slot.name for slot in convention.slots}
        unknown = [
            p for p in function.parameters if p.name not in taken and not names.meanings(p.name)
        ]
        is_unset = self._kind == "descent" and not convention.has("steps") and not failure
        return (
            is_known
            and not (is_helper or unknown or is_unset)
            and not expecting.is_unusual(function)
        )

    def _unexplained(self, attempt: Attempt) -> Generator[None, None, Verdict]:
        convention, function = attempt.convention, self._function
        if "probability" in attempt.parts and not re.search("(?i)predict", function.name):
            return None
        replaced = {f.place for f in self._runner.stand_ins}
        for callee in self._search.callees(convention):
            if callee.status != "right" and callee.place not in replaced:
                return self._note(_RELIES, callee.name)
        is_used = any(function in other.calls for other in self._runner.program.functions)
        is_part = "probability" in attempt.parts or not all(attempt.parts.values())
        if not self._is_sure(convention, True, None) or (is_part and (is_used or function.owner)):
            return self._note(_DIFFERS)
        right = attempt.right_parts()
        explained = yield from explained_parts(attempt)
        left = [role for role in attempt.parts if role not in right]
        role = next((role for role in left if role not in explained), left[0])
        explained.pop(role, None)
        sentences = [tr(wording.UNEXPLAINED)]
        if right:
            is_cost = "cost" in right
            sentences.append(tr("The cost is right.") if is_cost else tr("The gradient is right."))
        if not attempt.parts[role]:
            sentences = [tr("What it returns does not have the size that is due.")]
        else:
            candidate = attempt.parts[role][0]
            due = [value(role, case, RIGHT) for case in candidate.matcher.cases]
            sentences.append(wording.what_is_known(role, candidate.values, due))
            sentences += yield from probes.facts(self._runner, attempt, role)
        mistakes, named = self._named(explained, set())
        if mistakes:
            sentences = [tr(_IN[next(iter(explained))]), *named, tr(_IN[role]), *sentences]
        result = self._made("wrong", paragraph(*sentences), convention, attempt)
        return replace(result, mistakes=tuple(mistakes))

    def _made(
        self, status: Status, message: str, convention: Convention, attempt: Attempt | None = None
    ) -> Result:
        function, program = self._function, self._runner.program
        parts = attempt.parts if attempt else {}
        readings = {role: candidates[0].reading for role, candidates in parts.items() if candidates}
        usage = Usage(program, convention, readings, expecting.penalises(convention, program))
        roles = tuple(parts) or expected_roles(function, self._kind)
        return Result(function.name, roles, function.place, status, message, usage=usage)

    def _note(self, sentence: str, other: str = "") -> str | None:
        return tr(sentence, name=self._function.name, other=other) if self._is_named else None


def _is_for_one_example(function: Function) -> bool:
    return any(re.fullmatch(r"[xy]_?i|row|sample", p.name) for p in function.parameters)
