"""Drives a window as a person does: by mouse and keys, finding things by their accessible names."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QKeyEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QLineEdit, QWidget

from knngui.scene.base import put

LEFT, RIGHT, MIDDLE = Qt.LeftButton, Qt.RightButton, Qt.MiddleButton


def pixels_of(image):
    """A QImage as an array (rows, columns, 3) of RGB."""
    rgb = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(rgb.constBits()).reshape(rgb.height(), rgb.width(), 4)[..., :3]


def rgb(colour):
    return QColor(colour).getRgb()[:3]


def name_of(widget):
    """A widget's accessible name. That of a label is its words, so a label goes by its purpose."""
    if isinstance(widget, QLabel) and widget.objectName():
        return widget.objectName()
    return widget.accessibleName()


class User:
    """Places are in data coordinates, on the main plot unless `on` names another."""

    def __init__(self, window):
        self.window = window

    @property
    def scene(self):
        return self.window.store.scene

    @property
    def page(self):
        """The page, once everything on it is final."""
        self.settle()
        return self.window.page_widget.page

    @property
    def caption(self):
        self.settle()
        return self.find("Caption").text()

    @property
    def words(self):
        """All the text of the labels that can be seen."""
        self.settle()
        text = "\n".join(w.text() for w in self.window.findChildren(QLabel) if w.isVisible())
        return text.replace("\xa0", " ").replace("\N{WORD JOINER}", "")

    def settle(self, seconds=120):
        """Wait until the picture is final. Fail if its progress stands still for some `seconds`."""
        live, reached, since = self.window.page_widget, set(), time.perf_counter()
        while True:
            QApplication.processEvents()
            live.flush()
            if live.at_rest:
                return
            if live.page.progress not in reached:
                reached.add(live.page.progress)
                since = time.perf_counter()
            waiting = [name for name, answer in live.page.answers.items() if not answer.final]
            assert time.perf_counter() < since + seconds, f"{self.scene.view} waits for {waiting}"
            live.runner.wait(0.01)

    def arrange(self, **values):
        """Set fields of the scene for a test's start, as in `playground__rule__k=1`."""
        scene = self.scene
        for path, value in values.items():
            scene = put(scene, path.replace("__", "."), value)
        self.window.store.edit(scene, "Arrange")
        self.settle()

    def find(self, name, kind=QWidget):
        """The one visible widget with this name."""
        found = self.find_all(name, kind)
        assert len(found) == 1, f"{len(found)} visible widgets are called {name!r}"
        return found[0]

    def find_all(self, name, kind=QWidget):
        return [w for w in self.window.findChildren(kind) if name_of(w) == name and w.isVisible()]

    def canvas(self, on=None):
        self.window.page_widget.flush()
        return self.find(on) if on else self.window.page_widget.canvases[0]

    def position(self, at, on=None):
        return QPointF(*self.canvas(on).shown.frame.to_pixels(at)[0])

    def mouse(
        self, kind, at, button=Qt.NoButton, held=Qt.NoButton, modifier=Qt.NoModifier, on=None
    ):
        viewport = self.canvas(on).viewport()
        position = at if isinstance(at, QPointF) else self.position(at, on)
        self.send(viewport, kind, position, button, held, modifier)

    def send(self, widget, kind, at, button=Qt.NoButton, held=Qt.NoButton, modifier=Qt.NoModifier):
        event = QMouseEvent(kind, at, widget.mapToGlobal(at), button, held, modifier)
        QApplication.sendEvent(widget, event)

    def hover(self, at, on=None):
        self.mouse(QEvent.MouseMove, at, on=on)

    def drag(self, *places, button=LEFT, modifier=Qt.NoModifier, on=None):
        """Press at the first place, move through the rest, and release."""
        first, *rest = [self.position(place, on) for place in places]
        self.mouse(QEvent.MouseButtonPress, first, button, button, modifier, on)
        for position in rest:
            self.mouse(QEvent.MouseMove, position, Qt.NoButton, button, modifier, on)
        self.mouse(QEvent.MouseButtonRelease, (first, *rest)[-1], button, Qt.NoButton, modifier, on)

    def click(self, at, button=LEFT, modifier=Qt.NoModifier, on=None):
        self.drag(at, button=button, modifier=modifier, on=on)

    def wheel(self, at, notches, on=None):
        position, turn = self.position(at, on), QPoint(0, 120 * notches)
        event = QWheelEvent(
            position, position, QPoint(), turn, Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False
        )
        QApplication.sendEvent(self.canvas(on).viewport(), event)

    def wheel_over(self, widget, notches):
        at, turn = QPointF(widget.rect().center()), QPoint(0, 120 * notches)
        event = QWheelEvent(
            at, at, QPoint(), turn, Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False
        )
        QApplication.sendEvent(widget, event)

    def keys(self, *chords):
        """Press keys, such as "Ctrl+Z", wherever the focus is."""
        for chord in chords:
            combination = QKeySequence(chord)[0]
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            QApplication.processEvents()

    def hold(self, chord, repeats):
        """Keep a key down until it has repeated so many times."""
        combination = QKeySequence(chord)[0]
        key, modifiers = combination.key(), combination.keyboardModifiers()
        for count in range(repeats + 1):
            event = QKeyEvent(QEvent.KeyPress, key, modifiers, "", count > 0)
            QApplication.sendEvent(QApplication.focusWidget() or self.window, event)
            QApplication.processEvents()

    def come_back(self):
        """Make this window the active one again."""
        self.window.activateWindow()
        deadline = time.perf_counter() + 30
        while QApplication.activeWindow() is not self.window:
            assert time.perf_counter() < deadline, "the window never became active"
            QApplication.processEvents()

    def save_as(self, path):
        """Save under a name, without the file dialog."""
        self.window.store.document.origin = path
        return self.window.documents.save()

    def press(self, name):
        """Click a button, a tab, a section's heading or a check box."""
        QApplication.processEvents()
        button = self.find(name, QAbstractButton)
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
        QApplication.processEvents()

    def type(self, name, text):
        """Replace a field's text, and press Enter."""
        self.type_in(self.find(name, QLineEdit), text)

    def type_in(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key_Delete)
        field.insert(text)
        QTest.keyClick(field, Qt.Key_Return)

    def slide(self, name, *fractions):
        """Drag a slider through these fractions of its length."""
        self.slide_widget(self.find(name), *fractions)

    def slide_widget(self, slider, *fractions):
        spots = [QPoint(round(f * (slider.width() - 1)), slider.height() // 2) for f in fractions]
        QTest.mousePress(slider, LEFT, pos=spots[0])
        for spot in spots[1:]:
            QTest.mouseMove(slider, spot)
        QTest.mouseRelease(slider, LEFT, pos=spots[-1])

    def choose(self, name, text):
        """Pick from a drop-down list."""
        box = self.find(name, QComboBox)
        index = box.findText(text)
        assert index >= 0, f"{name!r} does not offer {text!r}"
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(index, 0))
        QTest.keyClick(box.view(), Qt.Key_Return)
        QApplication.processEvents()

    def pixels(self, on=None):
        """A canvas as it is rendered, (rows, columns, 3)."""
        self.settle()
        return pixels_of(self.canvas(on).viewport().grab().toImage())

    def colour_at(self, at, on=None):
        picture = self.pixels(on)
        position = self.position(at, on) * self.window.devicePixelRatioF()
        return tuple(picture[int(position.y()), int(position.x())].tolist())

    def screenshot(self, path):
        self.settle()
        assert self.window.grab().save(str(path))


def left_unpainted(widget):
    """How many of a widget's pixels on the screen differ from what it would paint now."""
    QApplication.processEvents()
    QApplication.sendPostedEvents()  # A timer may just have asked for a repaint.
    window = widget.window()
    corner = widget.mapTo(window, widget.rect().topLeft())
    shown = window.screen().grabWindow(window.winId(), *corner.toTuple(), *widget.size().toTuple())
    wanted = window.grab().copy(shown.rect().translated(corner * shown.devicePixelRatio()))
    # Qt may round the edge of a line otherwise when it repaints only a part.
    gaps = np.abs(pixels_of(shown.toImage()).astype(int) - pixels_of(wanted.toImage()))
    return int((gaps.max(axis=2) > 8).sum())
