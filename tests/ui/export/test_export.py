import csv
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressDialog, QPushButton

from knngui.model import Rule
from knngui.model.interrupt import Interrupted
from knngui.scene.base import put
from knngui.scene.panels import PANELS
from knngui.scene.playground import Layers, Playground, with_data
from knngui.scene.points import Points
from knngui.scene.scene import Scene, Step
from knngui.table.errors import FileError
from knngui.ui.export import export
from knngui.ui.panels.views import views_of
from knngui.ui.theme import DARK, LIGHT, Theme
from tests.ui.documents.dialogs import answering
from tests.ui.user import LEFT, pixels_of, rgb

pytestmark = pytest.mark.usefixtures("qapp")

NAMES = ("<i>a</i> & b", "=1+1", "c")
WITH_CURVE = Playground(rule=Rule(1), layers=Layers(curve=True))
SCENE = Scene(playground=with_data(WITH_CURVE, Points([[0, 0], [1, 0], [0, 1]], [0, 1, 2]), NAMES))


def area_of(picture, label):
    return (picture == rgb(Theme().pale(LIGHT.classes[label]))).all(axis=2)


def read(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"))


def test_a_png_has_the_size_asked_for_and_regions_computed_at_that_size(tmp_path):
    export(put(SCENE, "playground.layers.boundary", False), tmp_path / "a.png", (3000, 1800))
    picture = read(tmp_path / "a.png")
    assert picture.shape == (1800, 3000, 3)
    # Orange meets Green on a diagonal, which moves one pixel a row unless it was enlarged.
    orange, green = area_of(picture, 1), area_of(picture, 2)
    rows, columns = np.nonzero(green[:, :-1] & orange[:, 1:])
    assert len(rows) > 300
    assert (np.diff(columns) == -1).all()


def test_an_svg_is_all_vectors_with_names_as_text_and_looks_like_the_png(tmp_path):
    for name in ("a.svg", "a.png"):
        export(SCENE, tmp_path / name, (1000, 600))
    elements = list(ElementTree.parse(tmp_path / "a.svg").iter())
    assert not {element.tag.split("}")[1] for element in elements} & {"image", "i"}
    assert {*NAMES, "0.2", "Error"} <= {(element.text or "").strip() for element in elements}
    image = QImage(1000, 600, QImage.Format_RGB32)
    with QPainter(image) as painter:
        QSvgRenderer(str(tmp_path / "a.svg")).render(painter)
    for label in range(3):
        drawn, expected = area_of(pixels_of(image), label), area_of(read(tmp_path / "a.png"), label)
        assert (drawn & expected).sum() > 0.96 * (drawn | expected).sum()


def test_a_pdf_is_one_page_with_fonts_and_no_images(tmp_path):
    export(SCENE, tmp_path / "a.pdf")
    data = (tmp_path / "a.pdf").read_bytes()
    assert len(re.findall(rb"/Type /Page\b", data)) == 1
    assert b"/FontDescriptor" in data
    assert b"/Subtype /Image" not in data


def test_a_gif_has_a_frame_for_each_k(tmp_path):
    export(put(SCENE, "playground.sweep", "k"), tmp_path / "a.gif", (500, 300))
    with Image.open(tmp_path / "a.gif") as gif:
        assert (gif.n_frames, gif.size) == (3, (500, 300))
        corner = gif.convert("RGB").getpixel((60, 240))
    assert corner == pytest.approx(rgb(Theme().pale(LIGHT.classes[0])), abs=1)


def curves_of(scene, path):
    export(scene, path)
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_the_curves_numbers_are_the_model_s(tmp_path):
    _, *rows = curves_of(Scene(), tmp_path / "a.csv")
    errors = Playground().plane.knn(Playground().rule).errors_over_k(60)
    assert [(*row[:5], float(row[5])) for row in rows] == [
        ("loss_chart", series, "k", str(k), "Error", error)
        for series, values in zip(("training", "leave-one-out"), errors, strict=True)
        for k, error in enumerate(values, 1)
    ]


@pytest.mark.usefixtures("few_samples")
@pytest.mark.parametrize("key", [view.key for panel in PANELS for view in views_of(panel)])
def test_every_view_exports_as_a_picture_a_drawing_and_a_tidy_table(tmp_path, request, key):
    scene = Scene(view=key)
    if key == "data.predictions":  # The view begins with no rows to answer.
        scene = scene.but(data=scene.data.with_share(0.2))
    header, *rows = curves_of(scene, tmp_path / "a.csv")
    assert header == ["plot", "series", "x_axis", "x", "y_axis", "y"]
    assert len({(plot, series, x) for plot, series, _, x, _, _ in rows}) == len(rows) > 10
    assert all(np.isfinite([float(x or 0), float(y or x)]).all() for *_, x, _, y in rows)
    request.getfixturevalue("short_sweeps")  # The table has checked the whole curves.
    export(scene, tmp_path / "a.png", (500, 300), Theme(dark=True))
    assert 0.05 < (read(tmp_path / "a.png") != rgb(DARK.paper)).any(axis=2).mean() < 0.9
    export(scene, tmp_path / "a.svg", (500, 300))
    assert "nan" not in re.findall(r"[a-z]+", (tmp_path / "a.svg").read_text(encoding="utf-8"))
    assert not re.search("Click|Point at|Drag", (tmp_path / "a.svg").read_text(encoding="utf-8"))
    assert QSvgRenderer(str(tmp_path / "a.svg")).isValid()


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [
        ("a.bmp", None, "must end in"),
        ("a.png", (9000, 9000), r"^Each side .* 8,000 pixels\.$"),
        ("a.png", (3000, 100), "5 times"),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(tmp_path, name, size, cause):
    with pytest.raises(FileError, match=cause):
        export(SCENE, tmp_path / name, size)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["slide", "p = 0.5"])
def test_the_menu_asks_for_format_size_and_file(user, tmp_path, name):
    def choose_size(dialog):
        dialog.find("Width").setValue(800)
        dialog.find("Height").setValue(500)
        dialog.press("Export")

    with answering(user.window, choose_size, tmp_path / name):
        user.keys("Ctrl+E")
    assert read(tmp_path / f"{name}.png").shape == (500, 800, 3)


def test_a_table_gets_its_suffix_and_replaces_no_file_unasked(user, tmp_path):
    (path := tmp_path / "p = 0.5.csv").write_text("old")
    for answer, lines in (("Cancel", 1), ("Replace", 61)):
        with answering(user.window, tmp_path / "p = 0.5", answer):
            user.window.menus.actions["export_points"].trigger()
        assert len(path.read_bytes().splitlines()) == lines


def test_copy_image_puts_the_picture_on_the_clipboard(user):
    user.keys("Ctrl+C")
    assert area_of(pixels_of(QApplication.clipboard().image()), 2).mean() > 0.05
    QApplication.clipboard().clear()


def test_a_lesson_exported_during_another_export_follows_it(user, qtbot, tmp_path):
    first, second = tmp_path / "a.png", tmp_path / "lesson.pdf"
    user.arrange(lesson=(Step(Scene(), "One"),))
    meanwhile = []

    def export_the_lesson():
        with answering(user.window, "Export", second):
            user.window.menus.actions["export_lesson"].trigger()
        meanwhile.append((user.find("Notice").text(), first.exists(), second.exists()))

    QTimer.singleShot(0, export_the_lesson)
    user.window.exports.picture_to(first, (500, 300))
    qtbot.waitUntil(second.exists, timeout=120_000)
    assert meanwhile == [("Another export is running. This one will follow it.", False, False)]
    assert read(first).shape == (300, 500, 3)
    assert second.read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("how", ["cancel", "close"])
def test_stopping_a_gif_leaves_the_old_file_whole(user, tmp_path, how):
    def cancel():
        QTest.mouseClick(user.window.findChild(QProgressDialog).findChild(QPushButton), LEFT)

    (path := tmp_path / "a.gif").write_text("old")
    QTimer.singleShot(0, cancel if how == "cancel" else user.window.close)
    user.window.exports.picture_to(path, (500, 300))
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("a.gif", "old")]


@pytest.mark.parametrize("key", ["playground", "bayes.knn"])
def test_an_svg_names_known_fonts_and_clips_no_text_or_tick_away(tmp_path, key):
    export(Scene(view=key, playground=WITH_CURVE), tmp_path / "a.svg")
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    families = {text.get("font-family") for text in root.iterfind(".//{*}text")}
    assert families == {"Arial, Helvetica, sans-serif"}

    def numbers(text):
        return np.array(re.findall(r"-?[\d.]+", text), float)

    # Qt's own renderer ignores clips, so they are checked here.
    clips = {f"url(#{c.get('id')})": c[0].get("d") for c in root.iterfind(".//{*}clipPath")}
    checked = 0
    for clipped in root.iterfind(".//{*}g[@clip-path]"):
        corners = numbers(clips[clipped.get("clip-path")]).reshape(-1, 2)
        for part in clipped[0]:
            if part.tag.endswith("text"):
                at = numbers(f"{part.get('x')} {part.get('y')}")
            elif part.tag.endswith("polyline") and clipped[0].get("stroke") == LIGHT.grid:
                at = numbers(part.get("points")).reshape(-1, 2).mean(axis=0)
            else:
                continue
            at = np.append(at, 1) @ numbers(clipped[0].get("transform")).reshape(3, 2)
            # A clip lies on whole pixels, and a font's widths do not.
            assert (corners.min(axis=0) - 0.5 <= at).all(), part.text
            assert (at <= corners.max(axis=0) + 0.5).all(), part.text
            checked += 1
    assert checked > 30


def test_a_drawing_can_be_stopped_while_its_points_are_painted(tmp_path, monkeypatch):
    def stop():
        raise Interrupted

    monkeypatch.setattr("knngui.ui.plot.marks.markers.checkpoint", stop)
    with pytest.raises(Interrupted):
        export(SCENE, tmp_path / "a.svg", plot="canvas")
    assert not list(tmp_path.iterdir())
