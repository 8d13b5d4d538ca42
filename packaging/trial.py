"""Tries a packaged app. A command fails if a module, a library or a data file was left out."""

import subprocess
from pathlib import Path

from PIL import Image

from knngui.files.pdf.cutting import slide_of_image
from knngui.files.scenes import write_scene
from knngui.scene.panels import PANELS
from knngui.scene.scene import Scene, Step
from knngui.scene.slides import PAGE_VIEW, Slides


def try_out(app: Path, work: Path) -> None:
    """Read a table, draw every panel and a slide, and write exercises, all in the folder `work`."""
    _write_table(work / "table.csv")
    _write_lesson(work / "lesson.knn")
    commands = [
        ["--version"],
        ["report", "table.csv", "--features", "Größe,Tag", "--label", "Art"],
        *(["export", "--panel", panel, "-o", f"{panel}.png"] for panel in PANELS),
        ["export", "lesson.knn", "--lesson", "-o", "lesson.pdf"],
        ["exercises", "--count", "2", "-o", "sheet.pdf"],
    ]
    for arguments in commands:
        command = [app / "knngui", *arguments]
        subprocess.run(command, cwd=work, check=True, stdout=subprocess.DEVNULL)


def _write_table(path: Path) -> None:
    """Write a table that needs the libraries for guessing an encoding and for reading dates."""
    rows = "0,23.4.2020,Bär\n1,24.4.2020,Bär\n5,13.5.2021,Löwe\n6,14.5.2021,Löwe\n" * 10
    path.write_text(f"Größe,Tag,Art\n{rows}", encoding="cp1252")


def _write_lesson(path: Path) -> None:
    """Write a lesson with one slide, which needs PDFium."""
    title, page = slide_of_image(Image.new("RGB", (160, 90), "orange"))
    step = Step(Scene(PAGE_VIEW, slides=Slides(page=page)), title)
    write_scene(path, Scene(lesson=(step,)))
