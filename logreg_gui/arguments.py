"""The settings that `logreg-gui` and `logreg-fit` both take."""

import argparse
import re
from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, NoReturn

from logreg_gui.experiment.experiment import Settings
from logreg_gui.experiment.settings import SETTINGS, BoolSetting, ChoiceSetting, ListSetting
from logreg_gui.experiment.text.term_choices import NAMINGS
from logreg_gui.files.tables.request import SPELLINGS, TableRequest, split_list
from logreg_gui.model import InputError
from logreg_gui.translation import tr


class Parser(argparse.ArgumentParser):
    def __init__(self, program: str, description: str, *parents: argparse.ArgumentParser) -> None:
        super().__init__(prog=program, description=description, parents=parents)
        # Before Python 3.14, argparse takes a list such as -9,-99 for an option.
        self._negative_number_matcher = re.compile(r"-\.?\d")
        self._add_table_options()
        self._add_fit_options()

    def error(self, message: str) -> NoReturn:
        """One line and status 2, without the usage that would bury the cause."""
        self.exit(2, f"{self.prog}: {' '.join(message.split())}\n")

    def _add_table_options(self) -> None:
        add = self.add_argument_group(
            tr("the table (a column is a header or a position)")
        ).add_argument
        add("--target", metavar="COLUMN", help=tr("the column to predict (default: guessed)"))
        add(
            "--features",
            metavar="A,B",
            type=split_list,
            help=tr("the inputs (default: all that suit)"),
        )
        add(
            "--categorical",
            metavar="A,B",
            type=split_list,
            help=tr("inputs whose numbers are categories"),
        )
        add(
            "--numeric",
            metavar="A,B",
            type=split_list,
            help=tr("columns whose words are missing values"),
        )
        add("--positive", metavar="A,B", help=tr("the class or classes that count as y = 1"))
        add("--missing", metavar="A,B", type=split_list, help=tr("gaps, such as 999 or age=0"))
        add("--not-missing", metavar="A,B", type=split_list, help=tr("no gaps, such as NA"))
        add("--spellings", choices=SPELLINGS, help=tr("when two labels are one (default: guessed)"))
        add("--counts", metavar="COLUMN", help=tr("each row's frequency (default: guessed)"))
        add(
            "--trials",
            metavar="COLUMN",
            help=tr("the trials of which the target is the events or the share; yes+no for a sum"),
        )
        add("--encoding", metavar="NAME", help=tr("such as utf-8 or cp1252 (default: detected)"))
        add("--separator", metavar="CHARACTER", help=tr("such as ; or tab (default: detected)"))
        add(
            "--decimal", metavar="MARK", type=_mark, help=tr(". or , in 25.461 (default: detected)")
        )
        add("--sheet", metavar="NAME", help=tr("the sheet of a workbook, or Xval in a .mat file"))
        add("--labels", metavar="FILE", type=Path, help=tr("the target, in a file of its own"))
        add(
            "--test",
            metavar="FILE",
            type=Path,
            help=tr("the held-out rows, in a file of their own"),
        )
        add("--test-labels", metavar="FILE", type=Path, help=tr("the target of those rows"))
        add(
            "--test-sheet", metavar="NAME", help=tr("the sheet to hold out (default: Xval, if any)")
        )
        add(
            "--header",
            action=argparse.BooleanOptionalAction,
            help=tr("whether the first row names the columns (default: detected)"),
        )

    def _add_fit_options(self) -> None:
        add = self.add_argument_group(tr("the fit")).add_argument
        for setting in SETTINGS.values():
            how: dict[str, Any] = {"type": _typed(setting.parse), "metavar": setting.metavar}
            if isinstance(setting, BoolSetting):
                how = {"action": argparse.BooleanOptionalAction}
            elif isinstance(setting, ChoiceSetting):
                how = {"choices": setting.choices}
            elif isinstance(setting, ListSetting):
                how["action"] = "extend"
            add(
                "--" + setting.key.replace("_", "-"),
                dest=setting.field,
                help=tr(setting.help),
                **how,
            )
        add(
            "--theta",
            metavar="VALUES",
            help=tr("θ by hand, the intercept first: a list such as -24,0.2,0.2, zeros or ones"),
        )


def table_request(arguments: argparse.Namespace) -> TableRequest:
    """A held-out share, even of 0, takes the place of the file's own Xval."""
    share: dict[str, Any] = {} if arguments.held_out is None else {"test_sheet": ""}
    return TableRequest(Path(arguments.file), **share | _given(arguments, TableRequest))


def given_settings(arguments: argparse.Namespace) -> dict[str, Any]:
    """The settings that were named, checked before any file is read."""
    settings = _given(arguments, Settings)
    for field in list(settings):
        settings = dict(SETTINGS[field].implies) | settings
    plain = {key: value for key, value in settings.items() if key not in NAMINGS}
    replace(Settings(model="linear"), **plain)  # the model that suits every optimizer
    return settings if arguments.theta is None else settings | {"theta": arguments.theta}


def _given(arguments: argparse.Namespace, kind: type[Settings | TableRequest]) -> dict[str, Any]:
    values = {field.name: getattr(arguments, field.name, None) for field in fields(kind)}
    return {name: value for name, value in values.items() if value is not None}


def _mark(text: str) -> str:
    mark = {"point": ".", "dot": ".", "comma": ","}.get(text.casefold(), text)
    if mark not in (".", ","):
        raise argparse.ArgumentTypeError(
            tr("“{text}” is no decimal mark. Give “.” or “,”.", text=text)
        )
    return mark


def _typed(parse: Callable[[str], object]) -> Callable[[str], object]:
    def parse_argument(text: str) -> object:
        try:
            return parse(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(error) from None

    return parse_argument
