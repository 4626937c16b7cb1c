"""logreg-fit: what the window would show, as a summary or as JSON."""

import io
import json
import sys
from collections.abc import Sequence

from threadpoolctl import threadpool_limits

from logreg_gui.arguments import Parser, given_settings, table_request
from logreg_gui.experiment.report import report_of
from logreg_gui.experiment.training import train
from logreg_gui.files.opening import open_experiment
from logreg_gui.files.summary import summary
from logreg_gui.model import InputError


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows' code pages have no θ or λ
    parser = Parser("logreg-fit", "Fit a table, and print what the window would show.")
    parser.add_argument("file", metavar="FILE", help="a delimited text file or a workbook")
    parser.add_argument("--json", action="store_true", help="print strict JSON")
    arguments = parser.parse_args(argv)
    try:
        experiment = open_experiment(table_request(arguments), given_settings(arguments))
    except InputError as error:
        parser.error(str(error))
    with threadpool_limits(1):  # as in the window, so that both give the same bits
        run = train(experiment)
    if run.fit is None:
        parser.error(run.obstacle)
    report = report_of(run)
    print(json.dumps(report, allow_nan=False) if arguments.json else "\n".join(summary(report)))
    return 0


if __name__ == "__main__":
    sys.exit(main())
