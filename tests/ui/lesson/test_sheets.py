"""Sheets of exercises and their keys, by command and from the window."""

import json
import re
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PySide6.QtCore import QLocale

from knngui.cli import main
from knngui.exercises import KINDS, TITLES, as_json, exercises, step_of
from knngui.files.scenes import read_scene, write_scene
from knngui.scene.scene import Scene, Step
from knngui.ui.lesson.sheets.pages import SHEET, exercises_as_pdf
from knngui.ui.lesson.sheets.paper import usual_paper
from tests.ui.documents.dialogs import answering

pytestmark = pytest.mark.usefixtures("qapp")

A4, LETTER = (595, 842), (612, 792)
EIGHT = exercises(KINDS, 8, 7)
ASKING = Step(
    Scene("slides.balls"), "Balls", "A diamond.", question="Which shape?", hidden=("balls",)
)
TELLING = Step(Scene("slides.cost"), "Cost", "It is slow.")


def plain(text):
    return " ".join(text.replace("\N{WORD JOINER}", "").split())


def texts_of(source):
    """The text of each page, whether it can be seen or not."""
    with pypdfium2.PdfDocument(source) as pdf:
        return [plain(page.get_textpage().get_text_range()) for page in pdf]


def pictures_of(source):
    with pypdfium2.PdfDocument(source) as pdf:
        return [np.array(page.render().to_pil().convert("RGB")) for page in pdf]


def size_of(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return pdf[0].get_size()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="module")
def sheet_and_key(qapp, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheets")
    sheet, key = folder / "sheet.pdf", folder / "key.pdf"
    options = ["--seed", "7", "--paper", "letter", "-o", str(sheet), "--key", str(key)]
    assert main(["exercises", *options]) == 0
    return sheet, key


def test_both_have_the_seed_and_a_number_on_every_grey_page(sheet_and_key):
    for path in sheet_and_key:
        pages = texts_of(path)
        assert size_of(path) == LETTER
        assert len(pages) <= len(EIGHT) / 2
        for number, page in enumerate(pages, start=1):
            assert "Seed 7" in page
            assert f"Page {number} of {len(pages)}" in page
        for picture in pictures_of(path):
            assert (picture == picture[..., :1]).all()
            assert (picture[:28] == 255).all()  # A printer leaves a centimetre blank.
            assert (picture[-22:] == 255).all()
            assert (picture[:, -28:] == 255).all()


def test_the_sheet_has_the_givens_and_the_key_has_the_working(sheet_and_key):
    sheet, key = (" ".join(texts_of(path)) for path in sheet_and_key)
    for number, exercise in enumerate(EIGHT, start=1):
        title = f"{number}. {exercise.title}"
        asked, solved = (text.partition(title)[2] for text in (sheet, key))
        assert all(" ".join(row) in asked for row in exercise.table)
        answer = re.search(r"Answer: .*", solved)[0]
        assert answer.startswith(f"Answer: {plain(exercise.answer_text)}")
        assert plain(exercise.working.sentences[-1]) in solved
        assert plain(exercise.working.sentences[-1]) not in sheet
    assert plain(EIGHT[0].question) in sheet
    assert "wrong if left out" not in sheet
    assert re.findall("Answer: (.)", sheet) == ["_"] * 8


def test_a_sheet_is_the_same_whatever_the_answers_are():
    """Another k changes the voters, the regions, the mistakes and the fit, but not the givens."""

    def with_other_answers(exercise):
        scene = exercise.scene
        playground, regression = scene.playground, scene.loss.regression
        scene = scene.but(
            playground=playground.but(rule=playground.rule.but(k=4)),
            loss=scene.loss.but(regression=regression.but(rule=regression.rule.but(k=5))),
        )
        working = exercise.working._replace(sentences=["Other"], table=[], sums=[])
        return replace(exercise, scene=scene, answer_text="?", slips=(), hint="", working=working)

    first, second = (
        exercises_as_pdf(chosen, SHEET, "a4", lambda share: None)
        for chosen in (EIGHT, [with_other_answers(exercise) for exercise in EIGHT])
    )
    assert texts_of(first) == texts_of(second)
    assert np.array_equal(pictures_of(first), pictures_of(second))
    assert len(first) == len(second)  # Nothing is drawn under anything else, either.


@pytest.mark.parametrize(("locale", "paper"), [("en_US", "letter"), ("de_DE", "a4"), ("C", "a4")])
def test_the_locale_chooses_the_paper(locale, paper):
    before = QLocale()
    QLocale.setDefault(QLocale(locale))
    try:
        assert usual_paper() == paper
    finally:
        QLocale.setDefault(before)


def test_json_and_a_lesson_hold_the_kinds_in_turn(folder):
    for name in ("a.json", "a.knn"):
        options = ["--kinds", "cube, metric", "--count", "3", "--seed", "5", "-o", name]
        assert main(["exercises", *options]) == 0
    expected = exercises(["cube", "metric"], 3, 5)
    written = json.loads((folder / "a.json").read_text(encoding="utf-8"))
    assert [each["kind"] for each in written] == ["cube", "metric", "cube"]
    assert written == [as_json(exercise) for exercise in expected]
    lesson = read_scene(folder / "a.knn").lesson
    assert [(step.question, step.slips) for step in lesson] == [
        (step.question, step.slips) for step in map(step_of, expected)
    ]


def test_the_help_names_every_kind(capsys):
    with pytest.raises(SystemExit):
        main(["exercises", "--help"])
    listed = capsys.readouterr().out.partition("kinds:\n")[2]
    assert tuple(line.split()[0] for line in listed.splitlines()) == KINDS


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("exercises", 2, "-o"),
        ("exercises -o a.png", 2, ".pdf, .knn, .json"),
        ("exercises -o a.pdf --key b.json", 2, "must end in .pdf"),
        ("exercises -o a.pdf --kinds cubes", 2, "leave-one-out"),
        ("exercises -o a.pdf --kinds cube,", 2, "commas between"),
        ("exercises -o a.pdf --count 0", 2, "from 1"),
        ("exercises -o a.pdf --count 201", 2, "at most 200"),
        ("exercises -o a.pdf --seed 1.5", 2, "whole number"),
        ("exercises -o a.pdf --paper a3", 2, "letter"),
        ("exercises -o a.json --paper a4", 2, "--paper"),
        ("exercises -o a.pdf --key ./a.pdf", 2, "would replace"),
        ("exercises -o b.pdf --key B.pdf", 2, "would replace"),
        ("exercises --count 1 -o a.pdf --key none/b.pdf", 1, "b.pdf"),
        ("exercises --count 1 -o none/b.pdf --key a.pdf", 1, "b.pdf"),
        ("export --questions -o a.pdf", 2, "needs --lesson"),
    ],
)
def test_a_refusal_is_one_line_and_changes_no_file(folder, capsys, line, status, cause):
    (folder / "a.pdf").write_text("old")
    assert main(line.split()) == status
    (message,) = capsys.readouterr().err.splitlines()
    assert cause in message
    assert [(each.name, each.read_text()) for each in folder.iterdir()] == [("a.pdf", "old")]


def test_the_window_writes_a_sheet_and_never_puts_the_key_over_it(user, qtbot, tmp_path):
    def choose(dialog):
        for title in TITLES.values():
            dialog.press(title)
        assert not dialog.find("Export").isEnabled()
        dialog.press(TITLES["cube"])
        dialog.press(TITLES["regression"])
        dialog.find("Exercises").setValue(3)
        dialog.find("Seed").setValue(41)
        dialog.choose("Paper", "A4")
        dialog.press("Export")

    def refused(box):
        assert "would replace the sheet" in box.window.text()
        box.press("Choose another name")

    sheet, key = tmp_path / "sheet.pdf", tmp_path / "key.pdf"
    with answering(user.window, choose, sheet, tmp_path / "sheet", "Replace", refused, key):
        user.window.menus.actions["exercise_sheet"].trigger()
        qtbot.waitUntil(key.exists, timeout=30_000)
    (page,) = texts_of(sheet)
    assert re.findall(r"\d\. (Regression|A cube)", page) == ["Regression", "A cube", "Regression"]
    assert "Seed 41" in page
    assert "the key" not in page
    assert "the key" in texts_of(key)[0]
    assert size_of(sheet) == size_of(key) == A4


def test_a_lessons_pdf_can_hold_only_its_questions(user, folder):
    def choose(dialog):
        dialog.press("Only the questions")
        dialog.press("Export")

    user.arrange(lesson=(TELLING, ASKING))
    with answering(user.window, choose, folder / "window.pdf"):
        user.window.menus.actions["export_lesson"].trigger()
    write_scene(folder / "a.knn", Scene(lesson=(TELLING, ASKING)))
    assert main(["export", "a.knn", "--lesson", "--questions", "-o", "command.pdf"]) == 0
    for name in ("window.pdf", "command.pdf"):
        (page,) = texts_of(folder / name)
        assert "Which shape?" in page
        assert "diamond" not in page


def test_a_lesson_with_no_question_is_refused(folder, capsys):
    write_scene(folder / "a.knn", Scene(lesson=(TELLING,)))
    assert main(["export", "a.knn", "--lesson", "--questions", "-o", "a.pdf"]) == 1
    assert "No step of this lesson asks" in capsys.readouterr().err
    assert not (folder / "a.pdf").exists()
