import threading

import pytest
from PySide6.QtCore import QEvent

from tests.gui.driver import Driver


@pytest.fixture
def start(qtbot, qapp, caplog):
    """Starts the app with these arguments, and waits for its first result."""
    drivers, threads = [], set(threading.enumerate())

    def start(*argv, settle=True, **options):
        drivers.append(driver := Driver(*argv, **options))
        if settle:
            driver.settle()
        return driver

    yield start
    for driver in drivers:
        driver.window.close()
        driver.window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert [record.exc_info for record in caplog.get_records("call")] == [], "a worker failed"
    leaked = set(threading.enumerate()) - threads
    assert not [thread for thread in leaked if not thread.name.startswith("Dummy")]


@pytest.fixture
def blank(start):
    """The app on an empty canvas."""
    app = start()
    app.push("new")
    app.settle()
    return app
