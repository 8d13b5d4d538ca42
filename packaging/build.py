"""Builds the self-contained app for this system as a folder, and tries it.

release.py runs this, and then packs the folder. On its own, this leaves the folder in dist/knngui.
"""

import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

import PyInstaller.__main__
from icon import draw_icon
from libraries import PROJECT, ROOT
from trial import try_out

HERE = ROOT / "packaging"


def build(dist: Path, work: Path) -> Path:
    """Build the app inside the folder `dist`, and return the app's own folder."""
    draw_icon(work / "icon.png")
    # The app reads its version as an installed package does.
    about = f"Metadata-Version: 2.1\nName: knngui\nVersion: {PROJECT['version']}\n"
    (work / "METADATA").write_text(about, encoding="utf-8")
    places = f"--distpath={dist}", f"--workpath={work}"
    PyInstaller.__main__.run([str(HERE / "knngui.spec"), "-y", "--log-level=WARN", *places])
    app = dist / "knngui"
    shutil.copy(work / "NOTICES.txt", app)
    if sys.platform == "linux":
        strip_python(app / "_internal")
        shutil.copy(HERE / "add-to-menu", app)
        for name in "knngui.desktop", "knngui.xml":
            shutil.copy(HERE / name, app / "_internal")
    return app


def strip_python(folder: Path) -> None:
    """Remove the information for debuggers from Python's own libraries.

    Other libraries are left alone, because `strip` damages some that come in wheels.
    """
    libraries = [*folder.glob("libpython3*"), *folder.glob("python3*/lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-debug", *libraries], check=True)


def megabytes(app: Path) -> float:
    """Return the size of all the files in a folder. A link to another file takes no room."""
    files = [path for path in app.rglob("*") if path.is_file() and not path.is_symlink()]
    return sum(file.stat().st_size for file in files) / 1e6


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--dist", type=Path, default=ROOT / "dist", help="where the folder goes")
    with TemporaryDirectory() as scratch:
        built = build(parser.parse_args().dist.resolve(), Path(scratch))
        try_out(built, Path(scratch))
    print(f"The app in {built} has passed its trial. It takes {megabytes(built):.0f} MB.")
