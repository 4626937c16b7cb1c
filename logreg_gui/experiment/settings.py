"""The table of the settings that a person can choose.

The command line, the report, saved files, lessons, tasks, comparisons and the left panel are all
made from it. Type, default and range are those of the field in `Settings` (`experiment.py`).
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from logreg_gui.experiment.experiment import Settings
from logreg_gui.experiment.text import numbers
from logreg_gui.experiment.text.names import joined
from logreg_gui.experiment.text.numbers import Scale, ladder, parse_whole
from logreg_gui.experiment.text.term_choices import parse_interactions, parse_references
from logreg_gui.limits import MAX_DEGREE
from logreg_gui.model.losses import MODELS
from logreg_gui.model.optimizers import OPTIMIZERS
from logreg_gui.model.penalties import PENALTIES
from logreg_gui.translation import mark, tr


@dataclass(frozen=True)
class Setting:
    """As it is, one that has no control: a flag whose text is read by `parse`."""

    field: str  # of `Settings`
    title: str
    noun: str  # as in "Change only the degree"
    _: KW_ONLY
    help: str  # of its flag
    parse: Callable[[str], Any] = numbers.parse_number
    metavar: str = "X"
    renamed: str = ""  # its key, where that is not the field's name
    implies: tuple[tuple[str, Any], ...] = ()  # other settings, without which it does nothing
    section: str = ""  # of the left panel: "model", "training" or "evaluation"
    tip: str = ""
    rare: bool = False  # under More
    comparable: bool = False  # side by side

    @property
    def key(self) -> str:
        """In the JSON, saved files and lessons; with dashes, its flag."""
        return self.renamed or self.field

    @property
    def control(self) -> str:
        """Its object name in the window."""
        first, *rest = self.key.split("_")
        return first + "".join(map(str.capitalize, rest))

    @property
    def default(self) -> Any:
        return getattr(Settings, self.field)

    def accepts(self, value: object) -> bool:
        """Whether it is of the right type."""
        return type(value) is type(self.default)

    def caption(self, value: Any) -> tuple[str, float | None]:
        """What a fit with this value is called, and the number that goes after that, if any."""
        return tr("{setting}: {value}", setting=tr(self.title), value=value), None


@dataclass(frozen=True, kw_only=True)
class NumberSetting(Setting):
    scale: Scale
    symbol: str = ""

    def accepts(self, value: object) -> bool:
        return type(value) in ((int,) if type(self.default) is int else (int, float))

    def caption(self, value: Any) -> tuple[str, float | None]:
        return f"{self.symbol} =" if self.symbol else tr(self.title), value


@dataclass(frozen=True, kw_only=True)
class BoolSetting(Setting):
    on: str
    off: str
    label: str = ""  # of its box, where that says θ in place of the title's words

    def caption(self, value: Any) -> tuple[str, float | None]:
        return tr(self.on if value else self.off), None


@dataclass(frozen=True, kw_only=True)
class ChoiceSetting(Setting):
    choices: Mapping[str, Any]  # by key: a title, or something that has one

    def caption(self, value: Any) -> tuple[str, float | None]:
        choice = self.choices[value]
        return tr(choice if isinstance(choice, str) else choice.title), None


@dataclass(frozen=True)
class ListSetting(Setting):
    """Entries that name inputs, as in `NAMINGS`. Its flag may be given several times."""

    def caption(self, value: Any) -> tuple[str, float | None]:
        return super().caption(joined(value))


def _parse_share(text: str) -> float:
    """25, 25 % and 0.25 are all a quarter."""
    value = numbers.parse_number(text)
    return value / 100 if value >= 1 and "%" not in text else value


def _parse_alpha(text: str) -> float | None:
    return None if text.strip().lower() in ("", "auto", "safe") else numbers.parse_number(text)


_TABLE = (
    ChoiceSetting(
        "model",
        mark("Model"),
        mark("the model"),
        choices=MODELS,
        help=mark("default: logistic, or linear for a quantity"),
        section="model",
        tip=mark(
            "The hypothesis and the loss. Logistic regression is a sigmoid, judged by log loss."
        ),
        comparable=True,
    ),
    NumberSetting(
        "degree",
        mark("Degree"),
        mark("the degree"),
        scale=Scale(range(1, MAX_DEGREE + 1), parse_whole, str),
        parse=parse_whole,
        metavar="N",
        help=mark("of the polynomial, 1 to 12 (default: 1)"),
        section="model",
        tip=mark(
            "The highest power of the inputs. 1 is a straight line; more can bend, and overfit."
        ),
        comparable=True,
    ),
    ListSetting(
        "interactions",
        mark("Interactions"),
        mark("the interactions"),
        parse=parse_interactions,
        metavar="A*B,C*D",
        help=mark("add the products of these inputs' terms"),
        tip=mark("Lets the effect of one input depend on another, by adding their product."),
    ),
    ListSetting(
        "reference",
        mark("Reference levels"),
        mark("the reference levels"),
        parse=parse_references,
        metavar="COLUMN=LEVEL",
        help=mark("the level that a category's others are compared with (default: the first)"),
        tip=mark("The level of each category that its other levels are compared with."),
    ),
    NumberSetting(
        "lam",
        mark("Regularization λ"),
        "λ",
        symbol="λ",
        renamed="lambda",
        scale=Scale([0.0, *ladder(-6, 10)]),
        help=mark("0 to 1e10 (default: 0)"),
        section="model",
        tip=mark(
            "Adds λ/(2m) times the sum of the squared weights to J or, with L1, λ/m times that of "
            "their sizes. "
            "A small λ can overfit, and a large one underfits."
        ),
        comparable=True,
    ),
    BoolSetting(
        "scale",
        mark("Scale features"),
        mark("the scaling"),
        on=mark("Scaled"),
        off=mark("Not scaled"),
        help=mark("raw terms give the numbers of most course exercises (default: scaled)"),
        section="model",
        tip=mark(
            "Gives every term mean 0 and standard deviation 1, so that λ and α treat them alike. "
            "Switch it off for raw terms, which give the numbers of most course exercises."
        ),
        comparable=True,
    ),
    ChoiceSetting(
        "penalty",
        mark("Penalty"),
        mark("the penalty"),
        choices=PENALTIES,
        help=mark("λ's: squared weights, or their sizes, which drops terms (default: l2)"),
        section="model",
        tip=mark(
            "L2 charges for the squares of the weights, and shrinks them all. "
            "L1 charges for their sizes, and sets some to exactly 0."
        ),
        rare=True,
        comparable=True,
    ),
    BoolSetting(
        "penalise_intercept",
        mark("Penalise the intercept"),
        mark("the intercept's penalty"),
        label=mark("Penalise θ₀"),
        on=mark("Intercept penalised"),
        off=mark("Intercept not penalised"),
        help=mark("whether λ acts on the intercept too (default: no)"),
        section="model",
        tip=mark(
            "By convention the intercept is spared. On centred inputs the choice matters little; "
            "on raw ones it drags the boundary towards the origin."
        ),
        rare=True,
    ),
    ChoiceSetting(
        "optimizer",
        mark("Optimizer"),
        mark("the optimizer"),
        choices=OPTIMIZERS,
        help=mark("default: auto"),
        section="training",
        tip=mark("How the minimum of J is sought. Automatic is the fastest exact way."),
        comparable=True,
    ),
    NumberSetting(
        "alpha",
        mark("Learning rate α"),
        "α",
        symbol="α",
        scale=Scale(ladder(-5, 3), _parse_alpha),
        implies=(("optimizer", "gd"),),
        help=mark("the learning rate of gd, which it selects (default: a safe one)"),
        section="training",
        tip=mark(
            "Each step moves the weights by α times the gradient. "
            "Too small an α crawls, and too large a one diverges. "
            "Setting it selects gradient descent."
        ),
        comparable=True,
    ),
    NumberSetting(
        "max_iterations",
        mark("Iteration limit"),
        mark("the iteration limit"),
        scale=Scale([n * 10**power for power in range(7) for n in (1, 2, 5)][:-2], parse_whole),
        parse=parse_whole,
        metavar="N",
        help=mark("default: 2000"),
        section="training",
        tip=mark("Training ends here if it has not converged before."),
        rare=True,
    ),
    NumberSetting(
        "held_out",
        mark("Held out"),
        mark("the held-out share"),
        scale=Scale([n / 20 for n in range(19)], _parse_share, lambda p: numbers.percent(p, 6)),
        metavar="FRACTION",
        help=mark("0 to 0.9 (default: 0)"),
        section="evaluation",
        tip=mark(
            "The share of points kept out of training, to test the fit. They are drawn hollow."
        ),
    ),
    NumberSetting(
        "threshold",
        mark("Threshold"),
        mark("the threshold"),
        scale=Scale([n / 100 for n in range(1, 100)]),
        metavar="P",
        help=mark("predict 1 where h ≥ P (default: 0.5)"),
        section="evaluation",
        tip=mark("Predict the positive class from this probability on. The weights do not change."),
        comparable=True,
    ),
)
SETTINGS = {setting.field: setting for setting in _TABLE}
