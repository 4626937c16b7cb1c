import threading

import pytest

from logreg_gui.worker import Worker


@pytest.fixture
def worker(qapp):
    worker = Worker("test")
    yield worker
    worker.shut_down()


def gated(result, started, gate, pause=None):
    started.set()
    gate.wait(10)
    yield pause
    return result


def instant(result):
    yield None
    return result


@pytest.mark.parametrize(("patient", "expected"), [(False, ["last"]), (True, ["first", "last"])])
def test_the_latest_request_wins(worker, qtbot, patient, expected):
    started, gate, results = threading.Event(), threading.Event(), []
    worker.done.connect(results.append)
    worker.submit(gated("first", started, gate))
    assert started.wait(10)
    worker.submit(instant("skipped"), patient)
    worker.submit(instant("last"), patient)
    with qtbot.waitSignal(worker.done, check_params_cb=lambda result: result == "last"):
        gate.set()
    assert (results, worker.busy) == (expected, False)


def test_jobs_run_off_the_gui_thread_and_report_on_it(worker, qtbot):
    def job():
        yield None
        return threading.get_ident()

    receivers = []
    worker.done.connect(lambda _: receivers.append(threading.get_ident()))
    with qtbot.waitSignal(worker.done) as done:
        worker.submit(job())
    assert done.args[0] != threading.get_ident()
    assert receivers == [threading.get_ident()]


def test_a_job_that_fails_is_reported_and_the_worker_goes_on(worker, qtbot):
    with qtbot.waitSignal(worker.failed) as failed:
        worker.submit(1 / 0 for _ in "x")
    assert isinstance(failed.args[0], ZeroDivisionError)
    with qtbot.waitSignal(worker.done) as done:
        worker.submit(instant("next"))
    assert done.args == ["next"]


def test_a_panic_in_a_library_is_a_failure_like_any_other(worker, qtbot):
    class Panic(BaseException):
        pass

    def panicking():
        yield None
        raise Panic

    with qtbot.waitSignal(worker.failed) as failed:
        worker.submit(panicking())
    assert (type(failed.args[0]), worker.busy) == (Panic, False)
