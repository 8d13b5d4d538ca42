"""The manual's examples run, and its links lead somewhere."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from knngui.cli import main
from knngui.files.scenes import read_scene

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    """Every fenced example in a language. `py` marks a sketch that is not meant to run."""
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    texts = [text for page in PAGES for text in pattern.findall(page.read_text(encoding="utf-8"))]
    assert texts
    return texts


def test_the_notebook_examples_print_what_they_claim():
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks("pycon")), {}, "docs", None, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


@pytest.mark.parametrize("program", blocks("python"), ids=lambda text: text.split("\n")[0])
def test_the_programs_run(program):
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run([sys.executable, "-c", program], env=environment, cwd=ROOT, timeout=120)
    assert done.returncode == 0


def test_the_scene_in_the_manual_opens(tmp_path):
    for text in blocks("json"):
        (tmp_path / "a.knn").write_text(text, encoding="utf-8")
        assert len(read_scene(tmp_path / "a.knn").playground.points) > 0


@pytest.mark.usefixtures("qapp", "short_sweeps")
def test_the_commands_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("knngui.ui.lesson.pdf.FINENESS", 1)  # A quarter of the pixels will do.
    lines = re.findall(
        r"^knngui ((?:report|predict|export) [^#\n]*)", "\n".join(blocks("sh")), re.MULTILINE
    )
    assert lines
    for line in lines:
        assert main(shlex.split(line)) == 0, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_of_the_project(page):
    outside_code = re.sub(r"`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", outside_code)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def anchors_of(page):
    """The anchors that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_headings_that_exist(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text(encoding="utf-8"))
    for target, anchor in links:
        assert anchor in anchors_of(page.parent / target if target else page)
