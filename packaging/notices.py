"""Gathers the licences and credits of all that the app carries, as one text."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from libraries import ROOT, needed

LICENCES = Path(__file__).with_name("licences")
NSIS_LICENCE = LICENCES / "NSIS.txt"
LACKING = {
    "pyside6_essentials": ["LGPL-3", "GPL-3", "ICU"],
    "qtawesome": ["Material-Design-Icons", "Apache-2.0"],
    "ziamath": ["STIX-Two-Math"],
    "ziafont": ["DejaVu-Sans"],
    "latex2mathml": ["latex2mathml"],
}
"""The files in `LICENCES` that each wheel should have brought."""

PREFACE = """\
knngui is built on the work of others. Their licences and credits follow.

It uses Qt, PySide6 and Shiboken6 {qt}, copyright The Qt Company Ltd. and other contributors,
under the GNU Lesser General Public License, version 3. They are unchanged shared libraries, in
this app's folders PySide6 and shiboken6, and you may replace them with compatible ones.
Their source: https://code.qt.io/cgit/qt/qt5.git and https://code.qt.io/cgit/pyside/pyside-setup.git
The third parties' code inside Qt: https://doc.qt.io/qt-6/licenses-used-in-qt.html
"""


def notices(binaries: list[str]) -> str:
    """Return the text of NOTICES.txt.

    `binaries` are the paths from which the app's shared libraries were copied.
    """
    parts = [*_data(), _python(), *_libraries(), *_debian_packages(binaries)]
    if sys.platform == "win32":
        parts.append(("NSIS, of which the installer and uninstall.exe are made", NSIS_LICENCE))
    sections = (f"{'=' * 80}\n{title}\n\n{_text_of(path)}" for title, path in parts)
    return "\n".join([PREFACE.format(qt=metadata.version("PySide6_Essentials")), *sections])


def _text_of(path: Path) -> str:
    """Read a licence. Most are in UTF-8, but one that PDFium brings is in Latin-1."""
    try:
        return path.read_text("utf-8")
    except UnicodeDecodeError:
        return path.read_text("latin-1")


def _data() -> Iterator[tuple[str, Path]]:
    """Yield the title and the file of the credits for each folder of data."""
    for path in sorted(ROOT.glob("knngui/**/README.md")):
        yield f"Data in {path.parent.relative_to(ROOT).as_posix()}", path


def _python() -> tuple[str, Path]:
    """Return the title and the file of Python's own licence."""
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    return "Python", next(path for folder in folders for path in folder.glob("LICENSE*.txt"))


def _libraries() -> Iterator[tuple[str, Path]]:
    """Yield the title and the file of each licence of each Python library in the app."""
    for name in sorted(needed() - {"shiboken6"}, key=str.lower):
        library = metadata.distribution(name)
        paths = [
            Path(file.locate())
            for file in library.files or ()
            if file.parts[0].endswith(".dist-info") and re.search("LICEN|COPYING", str(file), re.I)
        ]
        paths += [LICENCES / f"{stem}.txt" for stem in LACKING.get(name.lower(), ())]
        if not paths:
            sys.exit(f"{name} brings no licence. Copy it to {LICENCES}, and list it in {__file__}.")
        yield from ((f"{name} {library.version}: {path.name}", path) for path in paths)


def _debian_packages(binaries: list[str]) -> Iterator[tuple[str, Path]]:
    """The system's libraries that Qt and Python need, where Debian's tools can name them."""
    if not shutil.which("dpkg-query"):
        return
    names = [f"*/{Path(path).name}" for path in binaries if path.startswith(("/lib", "/usr/lib"))]
    owners = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True)
    for package in sorted({line.partition(":")[0] for line in owners.stdout.splitlines()}):
        if (path := Path("/usr/share/doc", package, "copyright")).exists():
            yield f"Debian's {package}", path
    yield "The LGPL 2.1, to which some of those refer", Path("/usr/share/common-licenses/LGPL-2.1")
