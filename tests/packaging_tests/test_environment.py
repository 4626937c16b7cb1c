import re
import sys
import tomllib
from pathlib import Path

import pytest
from launcher import SetupError
from launcher.environment import Environment

ROOT = Path(__file__).resolve().parents[2]


class Offline(Environment):
    """A real environment whose pip only notes what it is asked, and answers from a script."""

    def __init__(self, root, *answers):
        super().__init__(root)
        self.answers = list(answers)
        self.installs = []

    def _run(self, module, *arguments):
        if "--editable" not in arguments:
            return ""
        self.installs.append(arguments)
        answer = self.answers.pop(0) if self.answers else ""
        if answer is KeyboardInterrupt:
            raise answer
        return answer


@pytest.fixture
def root(tmp_path):
    root = tmp_path / "checkout"
    (root / "packaging").mkdir(parents=True)
    (root / "packaging/constraints.txt").touch()
    (root / "pyproject.toml").touch()
    return root


@pytest.fixture
def library(root):
    """A file in a finished environment, which is gone if that is made anew."""
    Offline(root).prepare(set())
    (root / ".venv/library").touch()
    return root / ".venv/library"


def test_set_up_happens_once_with_pins_and_off_standard_output(root, capfd):
    environment = Offline(root)
    environment.prepare(set())
    environment.prepare(set())
    [install] = environment.installs
    assert "--constraint" in install
    assert install[-1] == "."
    out, err = capfd.readouterr()
    assert out == ""
    assert "Installing" in err


def test_extras_are_added_as_needed(root, library):
    environment = Offline(root)
    for extra in ("test", "lint", "test"):
        environment.prepare({extra})
    assert [install[-1] for install in environment.installs] == [".[test]", ".[lint,test]"]
    assert environment.is_ready(set())
    assert library.exists()


@pytest.mark.parametrize("name", ["pyproject.toml", "packaging/constraints.txt"])
def test_changed_requirements_are_installed_in_place(root, library, name):
    (root / name).write_text("# changed")
    assert not Offline(root).is_ready(set())
    Offline(root).prepare(set())
    assert library.exists()


def test_another_python_starts_afresh(root, library, monkeypatch):
    monkeypatch.setattr(sys, "version", "3.99.0")
    Offline(root).prepare(set())
    assert not library.exists()


def test_a_moved_checkout_starts_afresh(root, library):
    moved = root.rename(root.with_name("moved"))
    Offline(moved).prepare(set())
    assert not (moved / ".venv/library").exists()


def test_an_interrupted_set_up_starts_afresh(root, library):
    with pytest.raises(KeyboardInterrupt):
        Offline(root, KeyboardInterrupt).prepare({"test"})
    assert not Offline(root).is_ready(set())
    Offline(root).prepare(set())
    assert not library.exists()
    assert Offline(root).is_ready(set())


def test_a_failed_download_leaves_what_worked(root, library):
    environment = Offline(root, "no route")
    with pytest.raises(SetupError, match=r"no route\n.*network"):
        environment.prepare({"test"})
    assert environment.is_ready(set())
    assert not environment.is_ready({"test"})


def test_a_persons_own_environment_is_kept(root, library):
    (root / ".venv/launcher.json").unlink()
    with pytest.raises(SetupError):
        Offline(root, "no route").prepare(set())
    Offline(root).prepare(set())
    assert library.exists()


def test_pins_that_do_not_fit_the_system_give_way(root, capfd):
    environment = Offline(root, "ERROR: ResolutionImpossible")
    environment.prepare(set())
    assert ["--constraint" in install for install in environment.installs] == [True, False]
    assert "pinned versions" in capfd.readouterr().err


def test_pins_do_not_give_way_to_a_bad_connection(root):
    with pytest.raises(SetupError):
        Offline(root, "WARNING: Retrying\nERROR: ResolutionImpossible").prepare(set())


def test_every_requirement_has_a_plain_pin():
    lines = (ROOT / "packaging/constraints.txt").read_text().splitlines()
    pins = [line for line in lines if not line.startswith("#")]
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+", pin) for pin in pins)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        assert names(group) <= names(pins)


def names(requirements):
    return {re.match(r"[\w.-]+", line)[0].lower().replace("_", "-") for line in requirements}
