"""Set up Logistic Lab in .venv, then run it. `python3 packaging/run.py --help` lists the commands.

Every Python must be able to parse this file, so that an old one gets a plain message.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Logistic Lab needs Python 3.11 or later, and this is Python "
        + sys.version.split()[0]
        + ".\nGet a newer one from https://www.python.org/downloads/ and run this again with it."
    )

if __name__ == "__main__":
    from pathlib import Path

    here = Path(__file__).resolve().parent
    sys.path[:0] = [str(here), str(here.parent)]

    from launcher.commands import main

    sys.exit(main(sys.argv[1:]))
