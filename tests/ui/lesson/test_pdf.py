"""A lesson as one PDF."""

import re
import shutil
import subprocess

import pytest

from knngui.cli import main
from knngui.files.scenes import write_scene
from knngui.scene.scene import Scene, Step
from knngui.ui.lesson.pdf import write_lesson
from tests.ui.documents.dialogs import answering

RESAMPLED = Scene("bayes.knn", bayes=Scene().bayes.but(n=10, overlay="resamples"))
LESSON = (
    Step(RESAMPLED, "Regions", "It asks {k} <b>neighbours</b>.", chapter="First things"),
    Step(Scene("slides.cost", slides=Scene().slides.but(n=1)), "Cost", "In all {work}.", play=True),
    Step(Scene("slides.balls"), "Balls", "A diamond.", question="Which shape?", hidden=("balls",)),
)


@pytest.fixture(scope="module")
def pdf(qapp, tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("pdf")
    write_scene(tmp_path / "a.knn", Scene(lesson=LESSON))
    assert main(["export", str(tmp_path / "a.knn"), "--lesson", "-o", str(tmp_path / "a.pdf")]) == 0
    return tmp_path / "a.pdf"


def pages_in(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def test_each_step_and_each_question_has_a_vector_page(pdf):
    assert pages_in(pdf) == 4
    assert b"/Subtype /Image" not in pdf.read_bytes()


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
def test_the_words_are_text_and_a_question_gives_nothing_away(pdf):
    text = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, check=True).stdout.decode()
    regions, cost, question, answer = (" ".join(page.split()) for page in text.split("\f")[:4])
    for words in ("Step 1 of 3 · First things", "Regions", "It asks 5 <b>neighbours</b>."):
        assert words in regions
    assert "In all 12,800." in cost
    for words in ("Which shape?", "A diamond.", "largest gap"):
        assert (words in question, words in answer) == ("?" in words, "?" not in words)


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
def test_chinese_wraps_and_hebrew_runs_from_the_right(qapp, tmp_path):
    """Only the figures are looked for, since the machine may have no Chinese font."""
    scene = Scene("slides.cost", slides=Scene().slides.but(n=123, d=37))
    texts = ("{n}" + "最近的点投票。" * 25 + "{work}", "ראשון {n} שני {work} שלישי")
    write_lesson([Step(scene, "One", text) for text in texts], tmp_path / "a.pdf")
    command = ["pdftotext", "-bbox", tmp_path / "a.pdf", "-"]
    pages = subprocess.run(command, capture_output=True, check=True).stdout.decode().split("<page")

    def lowest(figure, page):
        found = re.findall(rf'xMin="([\d.]+)" yMin="([\d.]+)"[^>]*>[^<]*{figure}', page)
        return max(((float(x), float(y)) for x, y in found), key=lambda place: place[1])

    _, chinese, hebrew = pages
    assert lowest("4,551", chinese)[1] > lowest("123", chinese)[1] + 10
    assert lowest("4,551", hebrew)[0] < lowest("123", hebrew)[0]


def test_the_window_writes_the_lesson_at_hand(user, tmp_path):
    path = tmp_path / "b.pdf"
    user.arrange(lesson=LESSON[1:2])
    with answering(user.window, "Export", path):
        user.window.menus.actions["export_lesson"].trigger()
    assert (pages_in(path), user.find("Notice").text()) == (1, "Wrote b.pdf")


@pytest.mark.parametrize("words", [["-o", "a.png"], ["-k", "3", "-o", "a.pdf"]])
def test_options_that_would_be_ignored_are_refused(words, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["export", "--lesson", *words]) == 2
    assert "--lesson" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
