"""Slides of one's own: from a PDF or an image, through the window and a scene file, to a PDF."""

import json

import numpy as np
import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from knngui.files.pdf.cutting import MAX_FILE_BYTES, slides_of_pdf
from knngui.files.pdf.drawing import pixels_of
from knngui.files.pdf.library import opened
from knngui.files.scenes import read_scene, write_scene
from knngui.scene.scene import Scene, Step
from knngui.scene.slides import SlidePage, Slides
from knngui.table.errors import FileError
from knngui.ui.lesson.pdf import write_lesson
from tests.ui.documents.dialogs import answering
from tests.ui.documents.test_tables import drop

RED, BLUE = (255, 0, 0), (0, 0, 255)


def stream(content, entries=""):
    return f"<<{entries}/Length {len(content)}>>stream\n{content}\nendstream"


def deck(page_entries="", trailer="", repeats=1):
    """A red page and a blue one, which share their resources, with secrets in many places."""
    page = f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 320 180]/Resources 5 0 R{page_entries}"
    page += "/Metadata 10 0 R/Annots[<</Subtype/Text/F 2/Rect[0 0 9 9]/Contents(SECRET comment)>>"
    page += "<</Subtype/Stamp/Rect[200 40 280 85]/AP<</N 12 0 R>>/T(SECRET name)>>"
    page += "<</Subtype/FileAttachment/Rect[0 0 9 9]/FS<</EF<</F 10 0 R>>>>>>]"
    form = "/Subtype/Form/BBox[0 0 320 180]/Metadata 10 0 R/PTEX.FileName(SECRET.pdf)"
    objects = [
        "<</Type/Catalog/Pages 2 0 R/Metadata 10 0 R>>",
        f"<</Type/Pages/Count {2 * repeats}/Kids[{'3 0 R 4 0 R ' * repeats}]>>",
        f"{page}/Contents 6 0 R>>",
        f"{page}/Contents 7 0 R>>",
        "<</XObject<</A 8 0 R/B 9 0 R>>/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>",
        stream("/A Do BT /F 12 Tf 170 150 Td (Red page) Tj ET"),
        stream("/B Do BT /F 12 Tf 170 150 Td (Blue page) Tj ET"),
        stream("1 0 0 rg 0 0 160 180 re f", f"{form}/Name/OnlyOnRed"),
        stream("0 0 1 rg 0 0 160 180 re f", f"{form}/Name/OnlyOnBlue"),
        stream("SECRET", "/Type/Metadata/Subtype/XML/Note(SECRET)"),
        "<</Author(SECRET author)>>",
        stream("0 1 0 rg 0 0 80 45 re f", "/Subtype/Form/BBox[0 0 80 45]"),
    ]
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{each}\nendobj\n"
    end = f"trailer<</Size 13/Root 1 0 R/Info 11 0 R{trailer}>>\nstartxref\n{len(text)}\n%%EOF"
    return f"{text}xref\n0 13\n{table}{end}".encode()


@pytest.fixture
def pdf(tmp_path):
    (tmp_path / "talk.pdf").write_bytes(deck())
    return tmp_path / "talk.pdf"


def showing(page, view="slides.page", **fields):
    return Step(Scene(view, slides=Slides(page=page)), **fields)


def titles(user):
    return [step.title for step in user.window.store.own.lesson]


def share_of(colour, pixels):
    return (pixels == colour).all(axis=2).mean()


def test_pages_follow_the_chosen_step_as_one_undo_step(user, pdf, monkeypatch):
    user.arrange(lesson=(Step(Scene(), "First"), Step(Scene(), "Last")))
    user.keys("PgDown")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(pdf), ""))
    user.window.menus.actions["add_slides"].trigger()
    assert titles(user) == ["First", "Red page", "Blue page", "Last"]
    user.keys("Ctrl+Z")
    assert titles(user) == ["First", "Last"]


def test_the_notice_numbers_the_first_page_as_the_lesson_does(user, pdf, monkeypatch):
    user.arrange(lesson=(Step(Scene(), "Main"), Step(Scene(), "Optional", extra=True)))
    told = []
    user.window.player.told.connect(told.append)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(pdf), ""))
    user.window.menus.actions["add_slides"].trigger()
    assert told[-1].startswith("Added 2 slides to your lesson, from step 2.")


def test_a_dropped_page_fills_the_picture_and_is_sharp(user, pdf):
    drop(user, pdf)
    user.settle()
    pixels = user.pixels()
    assert user.canvas().height() == user.window.page_widget.height()
    assert not user.find_all("Step text")
    assert (pixels == RED).all(axis=2).any(axis=1).mean() > 0.95
    assert len(np.unique(pixels[len(pixels) // 2], axis=0)) <= 4  # Paper, red, white, one edge.
    user.keys("PgDown")
    assert share_of(RED, user.pixels()) == 0 < share_of(BLUE, user.pixels())


def test_a_pasted_image_is_a_step_but_cells_with_their_picture_are_a_table(user):
    image = QImage(64, 36, QImage.Format.Format_ARGB32)
    image.fill("red")
    QApplication.clipboard().setImage(image)
    user.keys("Ctrl+V")
    assert titles(user) == ["Image"]
    assert share_of(RED, user.pixels()) > 0.7
    user.keys("Esc")
    cells = QMimeData()
    cells.setImageData(image)
    cells.setText("x\ty\tkind\n1\t2\ta\n3\t5\tb\n")
    QApplication.clipboard().setMimeData(cells)
    with answering(user.window):
        user.keys("Ctrl+V")
    QApplication.clipboard().clear()
    assert len(user.scene.playground.points) == 2


def test_bad_files_are_refused_and_change_nothing(user, tmp_path):
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"
    before = user.scene
    for name, content, reason in (
        ("cut.pdf", deck()[:200], "damaged"),
        ("locked.pdf", deck(trailer=lock), "locked"),
        ("long.pdf", deck(repeats=101), "202 pages"),
        ("broken.png", b"no image", "damaged"),
    ):
        (tmp_path / name).write_bytes(content)
        with answering(user.window, "Esc") as texts:
            drop(user, tmp_path / name)
        assert texts[0].startswith(name)
        assert reason in texts[0]
        assert user.scene is before


def test_an_oversized_file_is_refused(pdf):
    with pdf.open("r+b") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(FileError, match="limit of 100 MB"):
        slides_of_pdf(pdf, 200)


def test_a_slide_holds_nothing_of_other_pages_and_no_notes(pdf):
    red, blue = (slide.page.pdf for slide in slides_of_pdf(pdf, 200))
    assert b"SECRET" not in red + blue
    assert (b"OnlyOnRed" in red, b"OnlyOnBlue" in red) == (True, False)
    assert (b"OnlyOnRed" in blue, b"OnlyOnBlue" in blue) == (False, True)


@pytest.mark.parametrize("entries", ["", "/Rotate 90", "/CropBox[100 20 300 170]/Rotate 180"])
def test_a_slide_looks_as_its_page_did(pdf, entries):
    pdf.write_bytes(deck(entries))
    wanted = pixels_of(SlidePage(deck(entries)), 640, 640)
    assert np.array_equal(pixels_of(slides_of_pdf(pdf, 200)[0].page, 640, 640), wanted)


def test_a_scene_holds_each_shown_page_once_and_no_other(pdf, tmp_path):
    (_, red), (_, blue) = slides_of_pdf(pdf, 200)
    red_again = slides_of_pdf(pdf, 200)[0].page
    path = tmp_path / "a.knn"
    write_scene(path, Scene(lesson=(showing(red), showing(red_again), showing(blue, "playground"))))
    saved = json.loads(path.read_bytes())
    (stored,) = [each for each in saved["data"].values() if "pdf" in each]
    assert [step.scene.slides.page for step in read_scene(path).lesson] == [red, red, None]
    stored["pdf"] = stored["pdf"][:200]
    path.write_text(json.dumps(saved))
    with pytest.raises(FileError, match="a slide is damaged"):
        read_scene(path)


def test_exported_slides_stay_vector(qapp, pdf, tmp_path):
    (_, red), (_, blue) = slides_of_pdf(pdf, 200)
    write_lesson([showing(red), showing(blue, text="Look left.")], tmp_path / "out.pdf")
    content = (tmp_path / "out.pdf").read_bytes()
    assert b"/Subtype/Image" not in content
    with opened(content) as document:
        texts = [page.get_textpage().get_text_bounded().split() for page in document]
    assert texts[0] == ["Red", "page"]
    assert set(texts[1]) == {"Blue", "page", "Look", "left."}
    assert share_of(RED, pixels_of(SlidePage(content), 640, 360)) == pytest.approx(0.5, abs=0.01)
