"""logreg-gui: the window."""

import argparse
import gc
import signal
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from logreg_gui import desktop, program
from logreg_gui.arguments import Parser, given_settings, table_request
from logreg_gui.experiment.examples import empty_canvas, first_example
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.files.opening import with_options
from logreg_gui.locales import language_option
from logreg_gui.model import InputError
from logreg_gui.threads import use_one_thread
from logreg_gui.translation import language, tr

if TYPE_CHECKING:
    from logreg_gui.ui.process.application import Application
    from logreg_gui.ui.switcher import LanguageSwitcher
    from logreg_gui.ui.window import Window


@program.entry_point
def main(argv: Sequence[str] | None) -> int:
    arguments = _parse(argv)
    if problem := desktop.problem():
        print(problem, file=sys.stderr)
        return 1
    gc.disable()  # imports leave little garbage, and then the window's `Collector` takes over
    from logreg_gui.ui.process.application import Application  # only now is Qt known to load

    application = Application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would sit on Ctrl+C
    if arguments.self_test:
        from logreg_gui.selftest.run import self_test

        return self_test(lambda: _start(application, _parse(["--language", language()])).window)
    try:
        switcher = _start(application, arguments)
    except Exception:
        application.report_failed_start()
        return 1
    gc.freeze()  # so that collections pass over the libraries, and stay brief
    status = application.exec()
    switcher.window.close()
    return status


def open_window(argv: Sequence[str] = (), make_views: bool = True) -> "Window":
    """Build and show the window as `logreg-gui ARGV` would, in the running QApplication."""
    use_one_thread()
    window = _open(_parse([str(argument) for argument in argv])).window
    if make_views:
        window.make_views()
    return window


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    option = language_option(argv)
    description = tr("Draw or open points, and watch logistic regression train.")
    parser = Parser("logreg-gui", description, option)
    parser.add_argument(
        "file",
        metavar="FILE",
        nargs="?",
        help=tr("a table, or saved work (default: your last work)"),
    )
    parser.add_argument("--present", action="store_true", help=tr("start full screen, for a room"))
    parser.add_argument(
        "--self-test", action="store_true", help=tr("try every part of this installation, and quit")
    )
    arguments = parser.parse_args(argv)
    try:
        arguments.settings = given_settings(arguments)
        _first_experiment(arguments)
    except InputError as error:
        parser.error(str(error))
    return arguments


def _first_experiment(arguments: argparse.Namespace) -> Experiment:
    return empty_canvas() if arguments.file else with_options(first_example(), arguments.settings)


def _start(application: "Application", arguments: argparse.Namespace) -> "LanguageSwitcher":
    """Open the window of a process that is ours: with a log, and a net for unexpected errors."""
    from logreg_gui.ui.process.log import start_logging

    start_logging()  # first, so that a failed import is logged too
    from logreg_gui.ui.documents.safety_net import SafetyNet

    def guard() -> None:
        sys.excepthook = SafetyNet(switcher.window.session, switcher.window.workspace).catch

    switcher = _open(arguments)
    guard()
    switcher.switched.connect(guard)
    application.file_offered.connect(lambda path: switcher.window.opener.open_path(path))
    return switcher


def _open(arguments: argparse.Namespace) -> "LanguageSwitcher":
    from logreg_gui.ui.documents.drafts import free_drafts
    from logreg_gui.ui.process.language import chosen_language, language_of, speak
    from logreg_gui.ui.switcher import LanguageSwitcher
    from logreg_gui.ui.window import Window

    problem = speak(arguments.language or language_of(chosen_language()))
    # So that Python in the worker cannot hold up a repaint. Windows waits whole milliseconds, and
    # with 0 of them a thread would spin while another runs.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0002)
    resumes = not (arguments.file or arguments.settings) and bool(free_drafts())
    window = Window(empty_canvas() if resumes else _first_experiment(arguments))
    if arguments.file:
        window.opener.open(table_request(arguments), arguments.settings, first=True)
    elif resumes:
        window.opener.restore()
    else:
        window.welcome()
    window.show()
    if arguments.present:
        window.presenter.enter()
    if problem:
        window.session.notices.warn(problem)
    return LanguageSwitcher(window)
