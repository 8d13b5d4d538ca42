"""Builds the self-contained app for this system in dist/knngui, and tries it.

It needs the extra `package`: `pip install ".[package]"`, then `python packaging/build.py`.
"""

import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

import PyInstaller.__main__
from libraries import PROJECT, ROOT
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from knngui.scene.panels import PANELS

HERE = ROOT / "packaging"


def build(dist: Path, work: Path) -> Path:
    """Gives the app's folder."""
    draw_icon(work / "icon.png")
    # The app reads its version as an installed package does.
    about = f"Metadata-Version: 2.1\nName: knngui\nVersion: {PROJECT['version']}\n"
    (work / "METADATA").write_text(about, encoding="utf-8")
    places = f"--distpath={dist}", f"--workpath={work}"
    PyInstaller.__main__.run([str(HERE / "knngui.spec"), "-y", "--log-level=WARN", *places])
    app = dist / "knngui"
    shutil.copy(work / "NOTICES.txt", app)
    if sys.platform == "linux":
        shutil.copy(HERE / "add-to-menu", app)
        for path in HERE / "knngui.desktop", work / "icon.png":
            shutil.copy(path, app / "_internal")
    return app


def draw_icon(path: Path) -> None:
    image = QImage(512, 512, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "knngui/ui/theme/images/icon.svg")).render(painter)
    image.save(str(path))


def try_out(app: Path, work: Path) -> None:
    """Read a table and draw every panel, which fails if a module or a data file was left out."""
    table = work / "table.csv"
    rows = "0,0,Bär\n0,1,Bär\n5,0,Löwe\n5,1,Löwe\n" * 10_000  # Enough for the compiled parser.
    table.write_text(f"Größe,Höhe,Art\n{rows}", encoding="cp1252")
    exports = [["export", "--panel", p, "-o", work / f"{p}.png"] for p in PANELS]
    for arguments in [["--version"], ["report", table], *exports]:
        subprocess.run([app / "knngui", *arguments], check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--dist", type=Path, default=ROOT / "dist", help="where the folder goes")
    with TemporaryDirectory() as scratch:
        built = build(parser.parse_args().dist.resolve(), Path(scratch))
        try_out(built, Path(scratch))
    print(f"Built {built}.")
