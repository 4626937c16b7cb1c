"""Linux: one folder that needs only glibc, as a .deb and as a portable archive."""

import re
import shutil
import tarfile
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bundle import NAME, ROOT, BuildError, file_name, filled, notices, run, size_of, tool
from bundle.contents import Entry
from bundle.entry import COMMANDS

GLIBC = re.compile(r"(ld-linux.*|lib(c|dl|m|mvec|pthread|resolv|rt|util))\.so")
MIME = "application-x-logistic-lab"


def check_tools() -> None:
    tool("dpkg-deb", "Build on Debian or Ubuntu. The archive then runs on other systems too.")
    tool("objdump", "Install binutils.")


def app_in(folder: Path) -> tuple[Path, Path]:
    """What is installed, and the program in it."""
    return folder / NAME, folder / NAME / NAME


def self_contained(
    binaries: list[Entry], data: list[Entry], work: Path
) -> tuple[list[Entry], list[Entry]]:
    """Carry just the system libraries that are still needed, and no links: a USB stick has none.

    PyInstaller trusts a system to have libGL and libxcb, for the sake of its graphics drivers.
    We load no driver, so we can bring our own.
    """
    own = [entry for entry in binaries if entry[2] != "SYMLINK" and not _is_system(entry)]
    needed = system_libraries(Path(source) for _, source, _ in own)
    _write_notices(needed.values(), work / "licences")
    own += [(name, str(path), "BINARY") for name, path in needed.items()]
    own = _without_twins(own)
    files = [entry for entry in data if entry[2] != "SYMLINK"]
    return [_stripped(entry, work / "stripped") for entry in own], files


def system_libraries(binaries: Iterable[Path]) -> dict[str, Path]:
    carried = list(binaries)
    names = {path.name for path in carried}
    links = re.findall(r"^\t(\S+) => (.+?)(?: \(0x\w+\))?$", run("ldd", *carried), re.MULTILINE)
    needed = {name: path for name, path in links if name not in names and not GLIBC.match(name)}
    if missing := sorted(name for name, path in needed.items() if path == "not found"):
        raise BuildError(f"The app needs {', '.join(missing)}, which this system lacks.")
    return {name: Path(path) for name, path in needed.items()}


def packages(app: Path, work: Path, output: Path) -> list[Path]:
    for name in COMMANDS:
        _write(app / f"logreg-{name}", filled("command.sh", command=name), 0o755)
    with ThreadPoolExecutor() as pool:  # each spends a minute or two in xz
        jobs = [pool.submit(make, app, work, output) for make in (deb, archive)]
    return [job.result() for job in jobs]


def archive(app: Path, work: Path, output: Path) -> Path:
    _write(read_me := work / "README.txt", filled("README-linux.txt", glibc=glibc_of(app)))
    with tarfile.open(path := output / file_name("linux", ".tar.xz"), "w:xz") as tar:
        tar.add(read_me, f"{NAME}/{read_me.name}", filter=_anonymous)
        tar.add(app, NAME, filter=_anonymous)
    return path


def deb(app: Path, work: Path, output: Path) -> Path:
    root = work / "deb"
    share, icons = root / "usr/share", root / "usr/share/icons/hicolor"
    shutil.copytree(app, root / "usr/lib" / NAME)
    (root / "usr/bin").mkdir()
    for command in ("logreg-gui", *(f"logreg-{name}" for name in COMMANDS)):
        target = NAME if command == "logreg-gui" else command
        (root / "usr/bin" / command).symlink_to(f"../lib/{NAME}/{target}")
    _write(share / f"applications/{NAME}.desktop", filled("menu.desktop"))
    _write(share / f"mime/packages/{NAME}.xml", filled("mime.xml"))
    _write(share / f"doc/{NAME}/copyright", filled("copyright.txt"))
    pictures = {"48x48": work / "icon-48.png", "256x256": work / "icon-256.png"}
    for size, picture in (pictures | {"scalable": ROOT / "resources/icon.svg"}).items():
        for place in (f"apps/{NAME}", f"mimetypes/{MIME}"):
            (icon := icons / size / (place + picture.suffix)).parent.mkdir(parents=True)
            shutil.copy(picture, icon)
    architecture = run("dpkg", "--print-architecture").strip()
    facts = {"architecture": architecture, "glibc": glibc_of(app), "size": size_of(root) // 1024}
    _write(root / "DEBIAN/control", filled("control", **facts))
    run("chmod", "-R", "u=rwX,go=rX", root)  # whatever the builder's umask
    path = output / file_name("linux", ".deb")
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, path)
    return path


def glibc_of(app: Path) -> str:
    """The oldest that has all the symbols that the app asks for."""
    files = (file for file in app.rglob("*") if ".so" in file.name or file.name == NAME)
    asked = (re.findall(rb"\0GLIBC_2\.(\d+)", file.read_bytes()) for file in files)
    return f"2.{max(int(minor) for minors in asked for minor in minors)}"


def _is_system(entry: Entry) -> bool:
    place, source, kind = entry
    is_pythons = place.startswith("libpython") or "site-packages" in Path(source).parts
    return kind == "BINARY" and not is_pythons


def _without_twins(entries: list[Entry]) -> list[Entry]:
    """NumPy and SciPy bring the same Fortran, named by its hash. At the top, both find it."""
    names = Counter(Path(place).name for place, _, _ in entries if ".libs/" in place)
    moved = {}
    for place, source, kind in entries:
        place = Path(place).name if names[Path(place).name] > 1 else place
        moved[place] = (place, source, kind)
    return list(moved.values())


def _stripped(entry: Entry, folder: Path) -> Entry:
    """Without debug symbols. strip damages what auditwheel has patched, so that is left alone."""
    place, source, kind = entry
    is_patched = ".libs/" in source or re.search(r"PATH +\S+\.libs", run("objdump", "-p", source))
    if is_patched or place.startswith(("PySide6/", "shiboken6/")):  # Qt stays as it was published
        return entry
    (folder / place).parent.mkdir(parents=True, exist_ok=True)
    run("strip", "--strip-unneeded", "-o", folder / place, source)
    return place, str(folder / place), kind


def _write_notices(libraries: Iterable[Path], folder: Path) -> None:
    patterns = {f"*/{path.parent.name}/{path.resolve().name}" for path in libraries}
    owners = re.findall(r"^([^\s:]+)(:\w+)?: /", run("dpkg-query", "-S", *patterns), re.MULTILINE)
    for name, architecture in set(owners):
        text = Path("/usr/share/doc", name, "copyright").read_text("utf-8")
        version = run("dpkg-query", "-W", "-f=${Version}", name + architecture)
        notices.write(folder, name, version, [text])
        for cited in Path("/usr/share/common-licenses").iterdir():
            if str(cited) in text:
                shutil.copyfile(cited, folder / f"Text of {cited.resolve().name}.txt")


def _anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def _write(path: Path, text: str, mode: int = 0o644) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    path.chmod(mode)
