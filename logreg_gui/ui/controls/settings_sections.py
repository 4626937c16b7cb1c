"""The controls for the model, its training and its evaluation, made from the table of settings."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.experiment.settings import (
    SETTINGS,
    BoolSetting,
    ChoiceSetting,
    NumberSetting,
    Setting,
)
from logreg_gui.experiment.text.numbers import format_number
from logreg_gui.experiment.text.term_choices import Names
from logreg_gui.limits import MAX_TERMS
from logreg_gui.model.fitting.options import optimizer_obstacle, penalty_obstacle
from logreg_gui.model.losses import MODELS, offered_models
from logreg_gui.model.optimizers import OPTIMIZERS
from logreg_gui.model.penalties import PENALTIES
from logreg_gui.translation import plural, tr
from logreg_gui.ui.controls.number_control import NumberControl
from logreg_gui.ui.controls.section import Section
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.choice import Choice
from logreg_gui.ui.widgets.common import (
    check_box,
    fold_button,
    shortened,
    show_checked,
    small_button,
    tooltip,
)
from logreg_gui.ui.widgets.term_menus import TermMenus

RESTING_ALPHA = 0.1  # where its slider stands until a fit has needed one


class SettingsSection(Section):
    """A control for each setting of the section. Subclasses add when each one applies."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session)
        self.choices: dict[str, Choice] = {}
        self.numbers: dict[str, NumberControl] = {}
        self.boxes: dict[str, QCheckBox] = {}
        self.usual: list[QWidget] = []
        self.rare: list[QWidget] = []
        self._name = name
        for setting in SETTINGS.values():
            if setting.section == name:
                (self.rare if setting.rare else self.usual).append(self._control(setting))

    def _control(self, setting: Setting) -> QWidget:
        field = setting.field
        texts = setting.control, tr(setting.title), tr(setting.tip)
        apply = self.setter(field, tr(setting.title))
        if isinstance(setting, NumberSetting):
            self.numbers[field] = NumberControl(self.session, *texts, setting.scale, apply)
            return self.numbers[field]
        if isinstance(setting, ChoiceSetting):
            entries = {key: setting.caption(key)[0] for key in setting.choices}
            self.choices[field] = Choice(*texts, entries, apply)
            return self.choices[field]
        self.boxes[field] = check_box(*texts, apply)
        return self.boxes[field]

    def setter(self, field: str, title: str) -> Callable[[Any], None]:
        implied = dict(SETTINGS[field].implies) if field in SETTINGS else {}
        return lambda value: self.session.change_settings(title, **implied, **{field: value})

    def lay_out_controls(self, title: str) -> None:
        self.lay_out(title, *self.usual, *([self._more()] if self.rare else []), *self.rare)

    def _more(self) -> QWidget:
        """The button that unfolds the rare settings."""
        tip = tr("Settings that are seldom needed.")
        name = f"more{self._name.capitalize()}"
        return fold_button(name, (tr("More"), tr("Fewer")), tip, *self.rare)

    def show_moment(self, moment: Moment) -> None:
        values = vars(moment.settings)
        if not OPTIMIZERS[moment.settings.optimizer].takes_alpha:
            values = values | {"alpha": None}
        elif values["alpha"] is None and moment.fit:  # the safe one that the fit took
            values = values | {"alpha": moment.fit.alpha}
        for field, choice in self.choices.items():
            choice.show_key(values[field])
        for field, number in self.numbers.items():
            number.show_value(values[field])
        for field, box in self.boxes.items():
            show_checked(box, values[field])
            if isinstance(setting := SETTINGS[field], BoolSetting) and setting.label:
                box.setText(moment.say(tr(setting.label)))


class ModelSection(SettingsSection):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "model")
        self._terms = TermMenus("terms", self._choose_terms)
        self.usual.insert(self.usual.index(self.numbers["degree"]) + 1, self._terms)
        self.lay_out_controls(tr("MODEL"))

    def _choose_terms(self, field: str, entries: tuple[Names, ...]) -> None:
        self.session.edit(tr(SETTINGS[field].title), lambda e: e.with_given({field: entries}))

    def show_moment(self, moment: Moment) -> None:
        settings, dataset = moment.settings, moment.dataset
        offered = offered_models(len(dataset.classes), settings.model)
        self.choices["model"].set_entries({key: tr(MODELS[key].title) for key in offered})
        super().show_moment(moment)
        reason = "" if dataset.classes else tr("The target is a quantity, not a class.")
        for key in offered:
            own = reason if MODELS[key].gives_probability else ""
            self.choices["model"].set_obstacle(key, own or penalty_obstacle(settings.penalty, key))
        for key in PENALTIES:
            self.choices["penalty"].set_obstacle(key, penalty_obstacle(key, settings.model))
        terms = settings.count_terms(dataset.levels)
        terms = terms if terms > MAX_TERMS else len(settings.terms(dataset.levels))
        note = plural("· {count} term", "· {count} terms", terms, count=format_number(terms, 4))
        self.numbers["degree"].note.setText(note)
        # On a plane of two numbers the degree brings their product, and the panel stays short.
        applies = len(dataset.inputs) > 2 or any(dataset.levels) or settings.interactions
        self._terms.show_choices(dataset.inputs if applies else (), moment.experiment.term_choices)


class TrainingSection(SettingsSection):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "training")
        self._safe_tip = tr("Keeps α at a step that is sure to descend, as the data and λ change.")
        self._safe = check_box("safeAlpha", tr("Keep α safe"), self._safe_tip, self._keep_safe)
        self.rare.insert(0, self._safe)
        alpha = self.numbers["alpha"]
        alpha.field.setPlaceholderText(tr("unused"))
        alpha.slider.sliderPressed.connect(self._descend)
        tip = tr("You chose the weights that training starts from. Click to make them zero.")
        self._restart = small_button("startFromZero", tr("Start from zero again"), tip)
        self._restart.clicked.connect(lambda: self.setter("start", tr("Start from zero"))(()))
        self.usual.append(self._restart)
        self.lay_out_controls(tr("TRAINING"))

    def show_moment(self, moment: Moment) -> None:
        super().show_moment(moment)
        settings = moment.settings
        for key in OPTIMIZERS:
            reason = optimizer_obstacle(key, settings.model, settings.penalty)
            self.choices["optimizer"].set_obstacle(key, reason)
        descends = OPTIMIZERS[settings.optimizer].takes_alpha
        alpha = self.numbers["alpha"]
        alpha.set_obstacle(optimizer_obstacle("gd", settings.model, settings.penalty))
        alpha.slider.set_idle(not descends)
        if not descends:
            alpha.slider.show_number(settings.alpha or RESTING_ALPHA, alpha.field.placeholderText())
        reason = "" if descends else tr("Only gradient descent has an α. Choose it above.")
        self._safe.setEnabled(descends)
        self._safe.setToolTip(tooltip(reason or self._safe_tip))
        show_checked(self._safe, settings.alpha is None)
        self._restart.setVisible(bool(settings.start))
        self._restart.setText(
            tr("Set all to zero") if settings.by_hand else tr("Start from zero again")
        )

    def _descend(self) -> None:
        """A touch is enough, even one that does not move the slider."""
        self.session.change_settings(tr(SETTINGS["alpha"].title), optimizer="gd")

    def _keep_safe(self, safe: bool) -> None:
        fit = self.session.moment.fit
        present = min(fit.alpha, 1e6) if fit and fit.alpha else RESTING_ALPHA
        self.setter("alpha", tr("Keep α safe"))(None if safe else present)


class EvaluationSection(SettingsSection):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "evaluation")
        self.lay_out_controls(tr("EVALUATION"))

    def show_moment(self, moment: Moment) -> None:
        super().show_moment(moment)
        reason = ""
        if not moment.dataset.classes:
            reason = tr("The target is a quantity, so there is nothing to decide.")
        elif moment.is_multiclass:
            reason = tr("With three or more classes the largest score wins.")
        self.numbers["threshold"].set_obstacle(reason)
        self._show_own_set(moment.dataset)

    def _show_own_set(self, dataset: Dataset) -> None:
        """A held-out set of the data's own stands in place of the share."""
        control = self.numbers["held_out"]
        text = reason = ""
        if (own := dataset.source.held_out) and (rows := dataset.own_held_out_rows):
            name = shortened(own.title, 14)
            text = plural("{n:,} row of {name}", "{n:,} rows of {name}", rows, name=name)
            reason = tr(
                "The held-out set is “{name}”. Choose another under Columns.", name=own.title
            )
        control.note.setText(text)
        control.set_obstacle(reason)
        for part in (control.field, control.slider):
            part.setVisible(not text)
