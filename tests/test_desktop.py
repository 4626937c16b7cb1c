import socket
import sys
import tempfile
from pathlib import Path

import pytest

from logreg_gui import desktop

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the checks are for Linux")

ICCCM = "libxcb-icccm.so.4"


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def lacks(monkeypatch):
    missing = set()
    monkeypatch.setattr(desktop, "_loads", lambda library: library not in missing)
    return missing


@pytest.fixture
def has_programs(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    return lambda *names: [(tmp_path / name).touch(0o755) for name in names]


@pytest.fixture
def compositor(monkeypatch):
    # Not tmp_path: a socket's path must be short.
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as server:
        server.bind(str(Path(folder, "wayland-5")))
        server.listen()
        monkeypatch.setenv("XDG_RUNTIME_DIR", folder)
        monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-5")
        yield server


def test_no_display_is_said_with_a_way_out():
    assert "no display" in desktop.problem()
    assert "logreg-fit" in desktop.problem()


@pytest.mark.parametrize("platform", ["offscreen", "offscreen:size=1x1", "xcb;offscreen"])
def test_offscreen_needs_no_display(monkeypatch, platform):
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    assert desktop.problem() is None


@pytest.mark.parametrize("system", ["darwin", "win32"])
def test_other_systems_have_no_problem(monkeypatch, system):
    monkeypatch.setattr(sys, "platform", system)
    assert desktop.problem() is None


def test_a_display_that_cannot_be_opened_is_named(monkeypatch, lacks):
    monkeypatch.setenv("DISPLAY", "nonsense")
    assert "cannot connect to the display (DISPLAY=nonsense)" in desktop.problem()


def test_wayland_needs_neither_x11_nor_its_libraries(compositor, lacks):
    lacks.add(ICCCM)
    assert desktop.problem() is None


def test_the_built_app_asks_for_no_library(monkeypatch, compositor, lacks):
    lacks.add("libgssapi_krb5.so.2")
    assert "libgssapi_krb5.so.2" in desktop.problem()
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert desktop.problem() is None
    assert desktop.missing_libraries("offscreen") == []  # which logreg-fit asks for a figure


def test_a_build_needs_the_libraries_of_every_platform(lacks):
    lacks.update([ICCCM, "libwayland-client.so.0"])
    assert set(desktop.missing_libraries(desktop.EVERY_PLATFORM)) == lacks


def test_a_dead_compositor_leaves_x11(monkeypatch, compositor):
    compositor.close()
    assert "no display" in desktop.problem()
    monkeypatch.setenv("DISPLAY", "nonsense")
    assert desktop.qt_platform() == "xcb"


def test_offscreen_needs_the_base_libraries_alone(lacks):
    lacks.update([ICCCM, "libEGL.so.1"])
    assert desktop.missing_libraries("offscreen") == ["libEGL.so.1"]


@pytest.mark.parametrize(
    ("manager", "line"),
    [
        (
            "apt-get",
            "sudo apt-get update; sudo apt-get install -y --no-install-recommends libxcb-icccm4",
        ),
        ("dnf", "sudo dnf install -y 'libxcb-icccm.so.4()(64bit)'"),
        ("pacman", "sudo pacman -S --needed --noconfirm xcb-util-wm"),
        ("zypper", "sudo zypper --non-interactive install 'libxcb-icccm.so.4()(64bit)'"),
    ],
)
def test_a_missing_library_gives_one_command(monkeypatch, lacks, has_programs, manager, line):
    monkeypatch.setenv("DISPLAY", "nonsense")
    lacks.add(ICCCM)
    has_programs(manager, "sudo")
    assert f"    {line}" in desktop.problem().splitlines()


def test_without_sudo_the_command_is_for_root(has_programs):
    has_programs("apt-get")
    assert "as root" in desktop.advice([ICCCM])
    assert "sudo" not in desktop.advice([ICCCM])


def test_an_unknown_system_is_told_the_library(has_programs):
    assert desktop.install_commands([ICCCM]) == []
    assert ICCCM in desktop.advice([ICCCM])
