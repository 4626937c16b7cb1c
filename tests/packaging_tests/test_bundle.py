"""The recipe's logic. The build itself is too slow for here, and ends in its own self-test."""

import ast
import configparser
import os
import plistlib
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import pytest
from bundle import ROOT, BuildError, contents, entry, linux, macos, notices, windows
from bundle.icons import write_icons
from PIL import Image

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
on_debian = pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="needs dpkg")


@pytest.fixture(scope="module")
def icons(tmp_path_factory):
    write_icons(folder := tmp_path_factory.mktemp("icons"))
    return folder


@pytest.fixture
def work(tmp_path, icons):
    return shutil.copytree(icons, tmp_path / "work é")


@pytest.fixture
def app(tmp_path):
    """A stand-in that says how it was called, and asks for two versions of glibc."""
    (app := tmp_path / "logistic-lab/_internal").mkdir(parents=True)
    (app / "libx.so.1").write_bytes(b"\0GLIBC_2.9\0GLIBC_2.35\0GLIBCXX_3.4.30\0")
    (app.parent / "logistic-lab").write_text('#!/bin/sh\nprintf "%s|" "$@"\n')
    (app.parent / "logistic-lab").chmod(0o700)
    return app.parent


@pytest.mark.parametrize(
    ("used", "unused"),
    [
        ("PySide6/Qt/lib/libQt6Svg.so.6", "PySide6/Qt/lib/libQt6Quick.so.6"),
        ("PySide6\\Qt6Widgets.dll", "PySide6\\Qt6Network.dll"),
        ("PySide6\\QtGui.pyd", "PySide6\\opengl32sw.dll"),
        (
            "PySide6/Qt/lib/QtDBus.framework/Versions/A/QtDBus",
            "PySide6/Qt/lib/QtQml.framework/QtQml",
        ),
        ("QtCore", "QtPdf"),
        ("PySide6/Qt/plugins/platforms/libqxcb.so", "PySide6/Qt/plugins/platforms/libqvnc.so"),
        ("PySide6\\plugins\\platforms\\qwindows.dll", "PySide6\\plugins\\tls\\qschannel.dll"),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", "PySide6/Qt/translations/qt_de.qm"),
        ("qtawesome/fonts/materialdesignicons6-webfont.ttf", "qtawesome/fonts/phosphor.ttf"),
    ],
)
def test_only_what_we_use_is_kept_on_each_system(used, unused):
    assert contents.kept([(used, "", ""), (unused, "", "")]) == [(used, "", "")]


def test_nothing_that_the_product_imports_is_left_out():
    imported = set()
    for file in (ROOT / "logreg_gui").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                imported |= {f"{prefix}{alias.name}." for alias in node.names}
    excluded = contents.excluded_modules()
    assert {"matplotlib", "sklearn", "scipy.stats"} <= set(excluded)
    assert [name for name in imported if name.startswith(tuple(f"{m}." for m in excluded))] == []


def test_the_wheel_names_every_resource(tmp_path):
    settings = PROJECT["tool"]["setuptools"]
    assert "packages" not in settings  # or a new folder would be missing from the wheel
    named = {
        file
        for package, patterns in settings["package-data"].items()
        for pattern in patterns
        for file in (ROOT / settings["package-dir"][package]).glob(pattern)
    }
    named |= set(ROOT.glob("logreg_gui/**/*.py"))
    assert {Path(file) for file, _ in contents.resources(tmp_path)} <= named


def test_the_app_carries_resources_at_any_depth(tmp_path, monkeypatch):
    for name in ("resources/a/b/c.png", "resources/__pycache__/d.pyc", "licences/e.txt"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    monkeypatch.setattr(contents, "ROOT", tmp_path)
    carried = contents.resources(tmp_path / "licences")
    assert [Path(folder, Path(file).name).as_posix() for file, folder in carried] == [
        "logreg_gui/model/lecture.py",
        "logreg_gui/resources/a/b/c.png",
        "logreg_gui/resources/licences/e.txt",
    ]


def test_every_library_has_a_licence_and_those_we_ask_for_are_credited():
    libraries, page = contents.libraries(), (ROOT / "resources/software.md").read_text("utf-8")
    assert "ziafont" in libraries  # by way of ziamath
    assert [name for name, each in libraries.items() if not notices.texts_of(each)] == []
    for requirement in PROJECT["project"]["dependencies"]:
        assert requirement.partition(">")[0].removesuffix("-Essentials").lower() in page.lower()


def test_qt_gets_the_licences_that_its_wheel_lacks():
    text = " ".join(notices.texts_of(distribution("PySide6-Essentials")))
    for title in ("GNU LESSER GENERAL PUBLIC", "GNU GENERAL PUBLIC", "ICU"):
        assert title in text


def test_a_library_without_a_licence_stops_the_build():
    with pytest.raises(BuildError, match="stray comes without a licence"):
        notices.notice("stray", "1.0", [])


@pytest.mark.parametrize("name", ["icon.ico", "icon.icns", "icon-48.png"])
def test_the_icon_is_drawn_for_each_system(icons, name):
    with Image.open(icons / name) as file:
        picture = file.convert("RGBA").resize((16, 16), Image.Resampling.NEAREST)
    assert picture.getpixel((8, 2)) == (0x00, 0x72, 0xB2, 255)
    assert picture.getpixel((8, 13)) == (0xE6, 0x7E, 0x00, 255)
    assert picture.getpixel((0, 0))[3] == 0


@on_debian
def test_the_deb_has_commands_a_menu_entry_and_the_file_type(app, work, tmp_path):
    deb, _ = linux.packages(app, work, tmp_path)
    assert linux.run("dpkg-deb", "--field", deb, "Depends") == "libc6 (>= 2.35)\n"
    linux.run("dpkg-deb", "--extract", deb, root := tmp_path / "root")
    assert linux.run(root / "usr/bin/logreg-gui", "a b") == "a b|"
    assert linux.run(root / "usr/bin/logreg-fit", "a b") == "--fit|a b|"
    assert linux.run(root / "usr/bin/logreg-check", "a b") == "--check|a b|"
    menu = configparser.ConfigParser(interpolation=None)
    menu.read(root / "usr/share/applications/logistic-lab.desktop")
    item = menu["Desktop Entry"]
    assert (root / item["Exec"].removesuffix(" %f")[1:]).stat().st_mode & 0o777 == 0o755
    assert (root / f"usr/share/icons/hicolor/48x48/apps/{item['Icon']}.png").exists()
    kinds = (root / "usr/share/mime/packages/logistic-lab.xml").read_text()
    assert f'type="{item["MimeType"][:-1]}"' in kinds
    assert "*.logreg" in kinds


@on_debian
def test_the_archive_suits_a_stick_and_any_folder(app, work, tmp_path):
    _, archive = linux.packages(app, work, tmp_path)
    with tarfile.open(archive) as tar:
        assert all(member.isfile() or member.isdir() for member in tar)
        assert {member.mode for member in tar} == {0o644, 0o755}
    (folder := tmp_path / "clé d'été").mkdir()
    linux.run("tar", "-xf", archive, "-C", folder)
    assert linux.run(folder / "logistic-lab/logreg-fit", "x") == "--fit|x|"


@on_debian
def test_system_libraries_are_carried_but_for_glibc():
    import PySide6

    gui = Path(PySide6.__file__).parent / "Qt/lib/libQt6Gui.so.6"
    needed = linux.system_libraries([gui, gui.with_name("libQt6Core.so.6")])
    assert {"libGL.so.1", "libxcb.so.1", "libstdc++.so.6"} <= needed.keys()
    assert needed.keys().isdisjoint({"libc.so.6", "libm.so.6", "libQt6Core.so.6"})


@pytest.mark.skipif(not shutil.which("makensis"), reason="needs NSIS")
def test_the_windows_installer_compiles_and_asks_for_no_administrator(app, work, tmp_path):
    setup, portable = windows.packages(app, work, tmp_path)
    assert b'level="asInvoker"' in setup.read_bytes()
    assert b"PE\0\0\x64\x86" in setup.read_bytes()[:1024]  # for x86-64
    with zipfile.ZipFile(portable) as archive:
        assert "logistic-lab/_internal/libx.so.1" in archive.namelist()


def test_a_dll_is_carried_only_with_a_licence_and_only_if_windows_lacks_it(work):
    (work / "licences").mkdir()
    sources = ["C:/py/ffi-8.dll", "C:/py/DLLs/_bz2.pyd", "C:/env/site-packages/numpy.libs/blas.dll"]
    dlls = [(Path(source).name, source, "BINARY") for source in sources]
    assert windows.with_licences([*dlls, ("ucrtbase.dll", "C:/py/ucrtbase.dll", "")], work) == dlls
    notices.write_kept(work / "licences", notices.WITH_PYTHON)
    for name, owner in (("libffi", "Anthony Green"), ("Visual C++ runtime", "Microsoft")):
        assert owner in (work / f"licences/{name}.txt").read_text("utf-8")
    with pytest.raises(BuildError, match=r"stray\.dll without a licence"):
        windows.with_licences([("stray.dll", "C:/tools/stray.dll", "BINARY")], work)


def test_pythons_licence_is_found_where_conda_keeps_it(tmp_path, monkeypatch):
    (tmp_path / "LICENSE_PYTHON.txt").write_text("The terms")
    monkeypatch.setattr(notices.sysconfig, "get_path", lambda _: tmp_path / "Lib")
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    assert notices.texts_of_python() == ["The terms"]


def test_the_finder_is_told_of_our_files():
    info = plistlib.loads(plistlib.dumps(macos.INFO))
    (declared,) = info["UTExportedTypeDeclarations"]
    assert declared["UTTypeTagSpecification"]["public.filename-extension"] == ["logreg"]
    (owned,) = (kind for kind in info["CFBundleDocumentTypes"] if kind["LSHandlerRank"] == "Owner")
    assert owned["LSItemContentTypes"] == [declared["UTTypeIdentifier"]]


def test_the_built_app_is_every_program_of_the_wheel():
    built = {f"logreg-{name}": f"logreg_gui.{to}:main" for name, to in entry.COMMANDS.items()}
    assert built == PROJECT["project"]["scripts"]


def test_the_built_apps_entry_is_logreg_fit_too_and_draws_without_opengl(tmp_path):
    table, figure = ROOT / "resources/examples/iris.csv", tmp_path / "figure.png"
    command = [sys.executable, ROOT / "packaging/bundle/entry.py", "--fit", table, "--figure"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.run([*command, figure], env=environment, check=True, capture_output=True)
    assert figure.read_bytes().startswith(b"\x89PNG")
