"""What goes into a script's template: the fit's settings, its terms and its rows."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import groupby

import numpy as np

from logreg_gui.experiment.runs.run import Run
from logreg_gui.experiment.text.names import term_names
from logreg_gui.files.scripts.method import Method, rank_tolerance
from logreg_gui.files.scripts.remarks import remarks
from logreg_gui.files.spreadsheets import chunk_rows, number_cells
from logreg_gui.model import Fit, Status
from logreg_gui.model.arrays import Floats, Ints
from logreg_gui.model.fitting.options import Options
from logreg_gui.model.fitting.preparation import owners
from logreg_gui.model.losses import Code
from logreg_gui.model.penalties import PENALTIES

_WIDTH = 88
_LONGEST_LITERAL = 20_000  # numbers; a parser needs hundreds of bytes for each


@dataclass(frozen=True)
class Language:
    """Two templates, and how to spell what goes into them."""

    name: str  # in a family's `code`
    before_data: str
    after_data: str
    quote: Callable[[str], str]  # any text as a literal on one line
    comment: str
    indent: str
    first_index: int
    column: str  # of `data`, as a format
    row: str  # of a matrix, as a format
    continuation: str  # ends a line that goes on
    lam: str
    but_intercept: str  # θ without θ₀
    long_line_end: str  # of a row of data, where there are too many for a matrix literal
    lecture: Callable[[Code, Mapping[str, object]], str] = lambda code, values: ""  # for $lecture


@dataclass(frozen=True)
class ScriptContents:
    run: Run
    fit: Fit
    training: Ints
    method: Method
    language: Language

    def values(self) -> dict[str, object]:
        return asdict(self.method) | self._model() | self._terms() | self._search() | self._text()

    def rows(self) -> Iterator[str]:
        """The inputs in use and then y, each number exact."""
        dataset = self.run.experiment.dataset
        inputs = self._inputs
        line_end = self.language.long_line_end if self._is_long else "\n"
        for block in chunk_rows(len(self.training), len(inputs) + 1):
            rows = self.training[block]
            columns = [*dataset.X[rows][:, inputs].T, self._targets(dataset.y[rows])]
            lines = zip(*map(number_cells, columns), strict=True)
            yield line_end.join(map(" ".join, lines)) + line_end

    @property
    def _columns(self) -> list[int]:
        """Those of `Terms.columns` that some term needs."""
        return sorted({column for factors in self.fit.basis.terms.factors for column in factors})

    @property
    def _inputs(self) -> list[int]:
        return sorted({self.fit.basis.terms.columns[column][0] for column in self._columns})

    @property
    def _is_long(self) -> bool:
        return len(self.training) * (len(self._inputs) + 1) > _LONGEST_LITERAL

    def _targets(self, y: Floats) -> Floats:
        if (classes := self.fit.classes) is None:
            return y
        return np.asarray(y == classes[1] if len(classes) == 2 else classes.searchsorted(y), float)

    def _model(self) -> dict[str, object]:
        options, family = self.fit.options, self.fit.family
        balance = self.method.balance
        one_vs_all = self.fit.is_one_vs_all
        return family.code[self.language.name]._asdict() | {
            "title": family.title,
            "quadratic": family.quadratic,
            "convex": family.convex,
            "log_loss": family.estimator == "LogisticRegression",
            "lam": repr(options.lam),
            "penalised": options.lam > 0,
            "plain_penalty": options.lam > 0 and not balance and not options.is_sparse,
            "sparse": options.is_sparse and len(self.training) > 0,
            "penalty": self._penalty(),
            "raw_penalty": options.lam > 0 and not options.scale,
            "free_intercept": not options.penalise_intercept,
            "args": "X, y, " + ("P" if balance else self.language.lam),
            "one_vs_all": one_vs_all,
            "joint": family.joint,
            "multiclass": len(self.fit.traces) > 1,
            "pad": self.language.indent * (1 + one_vs_all),
        }

    def _penalty(self) -> str:
        """At λ = 0 it is the lecture's, whichever was chosen."""
        options, language = self.fit.options, self.language
        kind = PENALTIES[options.penalty if options.lam else Options.penalty]
        weights = "theta" if options.penalise_intercept else language.but_intercept
        return kind.code[language.name].format(weights)

    def _terms(self) -> dict[str, object]:
        basis = self.fit.basis
        columns = self._columns
        first = self.language.first_index
        terms = basis.terms
        polynomial = len(terms.factors[-1]) > 1
        powers = ([factors.count(c) for c in columns] for factors in terms.factors if polynomial)
        orthonormal = self.method.whiten or self.method.balance
        shrinks_intercept = self.fit.options.penalise_intercept and self.fit.options.lam > 0
        products = [len(factors) > 1 for factors in terms.factors[1:]]
        spreads = np.r_[basis.of_columns.spread[columns], basis.of_terms.spread[products]]
        return {
            "polynomial": polynomial,
            "powers": self._wrapped(self.language.row.format(_listed(row)) for row in powers),
            "uncentred": _listed(np.flatnonzero(terms.uncentred[columns]) + first),
            "constant": bool((spreads == 1).any()),  # the spread that a constant is given
            "encoding": self._encoding(),
            "orthonormal": orthonormal,
            "shrinks": self.fit.options.lam > 0
            and bool(columns or shrinks_intercept or orthonormal),
            "intercept_apart": bool(columns) and not (orthonormal or shrinks_intercept),
            "tolerance": f"{rank_tolerance(self.fit):.2g}",
        }

    def _encoding(self) -> str:
        """Where there are categories, the columns of x that each column of the data gives."""
        language = self.language
        inputs = self.run.experiment.dataset.inputs
        used = [self.fit.basis.terms.columns[column] for column in self._columns]
        if all(level is None for _, level in used):
            return ""
        lines = []
        for place, (position, pairs) in enumerate(groupby(used, key=lambda pair: pair[0])):
            code = language.column.format(place + language.first_index)
            if inputs[position].levels:
                code += f" == [{_listed(level for _, level in pairs)}]"
            name = language.quote(inputs[position].name)
            lines.append(
                f"{language.indent * 2}{code},{language.continuation}  {language.comment} {name}"
            )
        return "\n".join(lines)

    def _search(self) -> dict[str, object]:
        fit, method = self.fit, self.method
        exact = not (method.descent or fit.by_hand)
        newton = exact and not (fit.family.quadratic or fit.options.is_sparse)
        near = exact and not fit.family.convex
        starts = np.array([fit.options.start_of(o, fit.basis.terms) for o in owners(fit.classes)])
        if near:
            found = fit.weights_at() if method.scaled else fit.thetas_at()
            digits = 2 + round(np.log10(method.condition * (1 + np.abs(fit.weights_at()).max())))
            starts = np.array([[float(f"{value:.{digits}g}") for value in row] for row in found])
        given = fit.by_hand or near or (method.descent and starts.any())
        rows = (_listed(number_cells(row)) for row in starts if given)
        iterations = [trace.iterations[-1] for trace in fit.traces]
        return {
            "by_hand": fit.by_hand,
            "exact": exact,
            "near": near,
            "newton": newton,
            "gradient": method.descent or newton,
            "start": "\n".join(
                self.language.indent * 2 + self.language.row.format(r) for r in rows
            ),
            "alpha": repr(fit.alpha),
            "iterations": _listed(iterations if fit.is_one_vs_all else iterations[:1]),
            "separable": any(each.status == Status.SEPARABLE for each in fit.diagnoses),
            "enough": f"{min(1e-5, 0.1 / max(len(self.training), 1)):.3g}",
        }

    def _text(self) -> dict[str, object]:
        dataset = self.run.experiment.dataset
        quote = self.language.quote
        names = term_names(dataset.inputs, self.fit.basis.terms)
        opening = "The score where" if self.fit.family.joint else "y = 1 where"
        headings = [f"{opening} {dataset.target} is {each.name}" for each in self.run.positives]
        headings = headings or [f"y is {dataset.target}"]
        return {
            "remarks": self._commented(" ".join(remarks(self.run, self.fit, self.method))),
            "legend": "\n".join(map(self._commented, self._legend())),
            "names": self._wrapped(
                (quote(name) + "," for name in names), self.language.continuation
            ),
            "heading": quote(headings[0]),
            "headings": "\n".join(
                self.language.indent * 2 + quote(each) + "," for each in headings
            ),
            "unicode": not "".join(names + headings).isascii(),
            "rows": len(self.training),
            "data_width": len(self._inputs) + 1,
            "long": self._is_long,
        }

    def _legend(self) -> Iterator[str]:
        dataset = self.run.experiment.dataset
        quote = self.language.quote
        classes = self.fit.classes
        edited = ", edited" if dataset.edited else ""
        yield f"From {quote(dataset.source.title)}{edited}. The columns are:"
        columns = [(dataset.inputs[i].name, dataset.inputs[i].levels) for i in self._inputs]
        labels = () if classes is None else tuple(dataset.classes[c].name for c in classes)
        for name, levels in [*columns, (dataset.target, labels)]:
            are_own_codes = all(level == str(code) for code, level in enumerate(levels))
            codes = _listed(f"{code} = {quote(level)}" for code, level in enumerate(levels))
            yield f"  {quote(name)}" + ("" if are_own_codes else f": {codes}")

    def _commented(self, text: str) -> str:
        mark = self.language.comment + " "
        hanging = mark + "    " * text.startswith(" ")
        # Long words stay whole, and each line has a space after the mark: Octave reads "%{".
        lines = textwrap.wrap(
            text, _WIDTH, initial_indent=mark, subsequent_indent=hanging, break_long_words=False
        )
        return "\n".join(lines)

    def _wrapped(self, items: Iterable[str], continuation: str = "") -> str:
        """Items, several to a line. Unlike `textwrap`, it never breaks within one."""
        lines: list[str] = []
        for item in items:
            if lines and len(lines[-1]) + len(item) < _WIDTH - 4:
                lines[-1] += " " + item
            else:
                lines.append(self.language.indent * 2 + item)
        return f"{continuation}\n".join(lines)


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))
