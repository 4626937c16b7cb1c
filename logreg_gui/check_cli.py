"""logreg-check: what is right and wrong in a student's code, as lines or as JSON."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import indent

from logreg_gui import program
from logreg_gui.homework.checking import check
from logreg_gui.homework.results import Report
from logreg_gui.homework.wording import see, status_of, where
from logreg_gui.limits import InputError
from logreg_gui.locales import language_option
from logreg_gui.pausing import finish
from logreg_gui.translation import paragraph, tr


@program.entry_point
def main(argv: Sequence[str] | None) -> int:
    language = language_option(argv, "--json")
    description = tr(
        "Run the functions of a logistic regression exercise, and name their mistakes. "
        "The code can do whatever you can, so check only code that you trust."
    )
    parser = argparse.ArgumentParser("logreg-check", description=description, parents=[language])
    add = parser.add_argument
    code = tr("a .py, .ipynb or .m file, or a folder")
    add("code", metavar="CODE", nargs="+", type=Path, help=code)
    add("--json", action="store_true", help=tr("print strict JSON"))
    arguments = parser.parse_args(argv)
    try:
        report = finish(check(arguments.code))
        if not report.results:
            raise InputError(paragraph(*report.notes))
    except InputError as error:
        parser.exit(2, f"{parser.prog}: {' '.join(str(error).split())}\n")
    functions = [result.as_json() for result in report.results]
    as_json = {"functions": functions, "notes": report.notes}
    print(json.dumps(as_json) if arguments.json else "\n".join(_lines(report)))
    return 0 if report.is_right else 1


def _lines(report: Report) -> Iterator[str]:
    for result in report.results:
        status = status_of(result)
        yield tr(
            "{name} ({place}): {status}", name=result.name, place=where(result.place), status=status
        )
        if result.message != tr("Right."):
            yield indent(result.message, "    ")
        if scene := result.scene:
            yield indent(see(scene), "    ")
    yield from report.notes


if __name__ == "__main__":
    sys.exit(main())
