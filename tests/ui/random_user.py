"""A seeded user who does anything at any time, and checks the window after each action."""

import random
import time
from collections import Counter
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QSlider,
    QTableView,
)

from knngui.files.csv_out import write_points
from knngui.files.scenes import read_scene
from knngui.scene.base import put
from knngui.ui import MainWindow
from knngui.ui.panels.playground.overlays import region_grid
from knngui.ui.plot.marks import Areas
from knngui.ui.plot.marks.pixels import ink_width
from knngui.workers.pixels import region_pixels
from tests.ui.invariants import Invariants, as_saved
from tests.ui.user import LEFT, MIDDLE, RIGHT, User, left_unpainted, rgb

KEYS = (
    *"1234567890KPVFRNB.,+-",
    *("Shift+K", "Shift+P", "Shift+V", "Shift+N", "Space", "Space", "Return", "Shift+Return"),
    *("Left", "Right", "Up", "Down", "Ctrl+Left", "Ctrl+Up", "Delete", "Tab", "Esc"),
    *(
        "Ctrl+Z",
        "Ctrl+Z",
        "Ctrl+Z",
        "Ctrl+Shift+Z",
        "Ctrl+1",
        "Ctrl+1",
        "Ctrl+2",
        "Ctrl+3",
        "Ctrl+4",
        "Ctrl+5",
    ),
)
RARE_KEYS = (
    "Ctrl+N",
    "PgDown",
    "PgDown",
    "PgDown",
    "PgUp",
    "Esc",
    "F5",
    "Shift+F5",
    "O",
    "Ctrl+R",
    "Ctrl+Shift+R",
    "Ctrl+D",
    "Ctrl+=",
    "Ctrl+-",
)
TEXTS = (
    *("0", "1", "2", "3", "7", "50", "1000", "0.5", "0.001", "1e-300", "1e99", "-1", "-1e99"),
    *("inf", "nan", "", "abc", "<b>x</b>", "100%", "1/3", "9999999999999999999999"),
)


class RandomUser(User):
    """It never waits for work to finish, except in `rest`."""

    def __init__(self, window, seed, folder):
        super().__init__(window)
        self.random, self.folder, self.done = random.Random(seed), folder, Counter()
        self.invariants = Invariants(window, folder / "scratch.knn", self.done)
        self._will_answer = False
        self._actions = {
            self.any_click: 16,
            self.any_drag: 12,
            self.any_hover: 10,
            self.any_wheel: 4,
            self.any_key: 28,
            self.rare_key: 4,
            self.any_button: 10,
            self.any_slider: 7,
            self.any_field: 4,
            self.any_list: 4,
            self.any_cell: 3,
            self.resize: 0.4,
            self.held_key: 1,
            self.save: 1,
            self.export_points: 0.3,
            self.open: 0.7,
            self.new: 0.1,
            self.edit_lesson: 1,
            self.second_window: 0.2,
        }

    def act(self):
        (action,) = self.random.choices(list(self._actions), list(self._actions.values()))
        with self._cancelling():
            action()
        self.done[action.__name__] += 1
        self.done["in practice" if self.window.player.practising else self.scene.view] += 1
        QApplication.processEvents()
        self.invariants.check()

    def _spot(self, canvas):
        """Anywhere on a canvas; now and then, on something that can be grabbed."""
        plot = canvas.shown
        if len(plot.handles) and self.random.random() < 0.4:
            handle = plot.handles[self.random.randrange(len(plot.handles))]
            return QPointF(*plot.frame.to_pixels(handle)[0].clip(-50, 5000))
        return QPointF(
            self.random.uniform(0, canvas.width()), self.random.uniform(0, canvas.height())
        )

    def _any_canvas(self):
        self.window.page_widget.flush()
        canvases = self.window.page_widget.canvases
        return canvases[0] if self.random.random() < 0.8 else self.random.choice(canvases)

    def _any(self, kind):
        widgets = self.window.centralWidget().findChildren(kind)
        usable = [widget for widget in widgets if widget.isVisible() and widget.isEnabled()]
        return self.random.choice(usable) if usable else None

    def any_click(self):
        self.any_drag(moves=0)

    def any_drag(self, moves=3):
        canvas = self._any_canvas()
        button = self.random.choice((LEFT, LEFT, LEFT, LEFT, RIGHT, MIDDLE))
        modifier = Qt.ShiftModifier if self.random.random() < 0.1 else Qt.NoModifier
        at, viewport = self._spot(canvas), canvas.viewport()
        canvas.setFocus()
        self.send(viewport, QEvent.MouseButtonPress, at, button, button, modifier)
        for _ in range(moves):
            at += QPointF(self.random.gauss(0, 60), self.random.gauss(0, 60))
            self.send(viewport, QEvent.MouseMove, at, held=button, modifier=modifier)
            if self.random.random() < 0.1:
                self.any_key()
        self.send(viewport, QEvent.MouseButtonRelease, at, button, modifier=modifier)

    def any_hover(self):
        canvas = self._any_canvas()
        self.send(canvas.viewport(), QEvent.MouseMove, self._spot(canvas))

    def any_wheel(self):
        canvas = self._any_canvas()
        at, turn = self._spot(canvas), QPoint(0, 120 * self.random.choice((-20, -2, -1, 1, 2, 20)))
        event = QWheelEvent(
            at, at, QPoint(), turn, Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False
        )
        QApplication.sendEvent(canvas.viewport(), event)

    def any_key(self):
        # Space would drop a focused list open, and leave it so.
        if isinstance(QApplication.focusWidget(), QComboBox):
            self.window.page_widget.focus_picture()
        self.keys(self.random.choice(KEYS))

    def rare_key(self):
        self.window.page_widget.focus_picture()
        self.keys(self.random.choice(RARE_KEYS))

    def any_button(self):
        if button := self._any(QAbstractButton):
            QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))

    def any_slider(self):
        if slider := self._any(QSlider):
            self.slide_widget(slider, *(self.random.uniform(-0.1, 1.1) for _ in range(2)))

    def any_field(self):
        if field := self._any(QLineEdit):
            self.type_in(field, self.random.choice(TEXTS))
            self.window.page_widget.focus_picture()

    def any_list(self):
        if box := self._any(QComboBox):
            for _ in range(self.random.randint(1, 4)):
                QTest.keyClick(box, self.random.choice((Qt.Key_Up, Qt.Key_Down, Qt.Key_Down)))

    def any_cell(self):
        """Click in a table, and take any choice that the cell offers."""
        if table := self._any(QTableView):
            cells = table.viewport()
            x, y = (self.random.randrange(max(1, side)) for side in cells.size().toTuple())
            QTest.mouseClick(cells, LEFT, pos=QPoint(x, y))
            if menu := QApplication.activePopupWidget():
                for _ in range(self.random.randint(1, 4)):
                    QTest.keyClick(menu, Qt.Key_Down)
                QTest.keyClick(menu, Qt.Key_Return)
                menu.close()
                self.come_back()

    def resize(self):
        self.window.resize(self.random.randint(800, 1500), self.random.randint(500, 900))

    def held_key(self):
        self.window.page_widget.focus_picture()
        self.hold(self.random.choice(("K", "Shift+K", "P", ".")), 5)

    def _end_blank_screen(self):
        """It would take the next key."""
        for cover in self.find_all("Blank screen"):
            QTest.mouseClick(cover, LEFT)

    def _any_file(self):
        return self.folder / f"{self.random.randrange(4)}.knn"

    @contextmanager
    def _cancelling(self):
        """Any button or key may open a dialog, or be refused in one. `open` sees to files."""
        before = self.done["dialogs cancelled"]

        def cancel():
            if not self._will_answer and (dialog := QApplication.activeModalWidget()):
                self.done["dialogs cancelled"] += 1
                dialog.reject()

        timer = QTimer(interval=2)
        timer.timeout.connect(cancel)
        timer.start()
        try:
            yield
            QApplication.processEvents()
            cancel()
        finally:
            timer.stop()
        if self.done["dialogs cancelled"] > before:
            self.come_back()

    @contextmanager
    def _answering(self):
        """Press any button of each question, and give any file dialog a name."""

        def answer():
            dialog = QApplication.activeModalWidget()
            if isinstance(dialog, QMessageBox):
                self.done["questions"] += 1
                self.random.choice(dialog.buttons()).click()
            elif isinstance(dialog, QFileDialog):
                dialog.setOption(QFileDialog.DontConfirmOverwrite)
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(self._any_file()))
                dialog.accept()

        timer = QTimer(interval=2)
        timer.timeout.connect(answer)
        timer.start()
        self._will_answer = True
        try:
            yield
        finally:
            self._will_answer = False
            timer.stop()
        self.come_back()

    def save(self):
        """Now and then in the middle of typing a number."""
        fields = self.find_all("k", QLineEdit) if self.scene.view == "playground" else []
        if typing := fields and not self.window.store.visiting and self.random.random() < 0.5:
            self._end_blank_screen()
            self.window.playback.pause()
            fields[0].setFocus()
            fields[0].selectAll()
            QTest.keyClicks(fields[0], "13")
        with self._answering():
            saved = self.window.documents.save()
        self.window.page_widget.focus_picture()
        if saved:
            on_disk = read_scene(self.window.documents.path)
            assert on_disk == as_saved(self.window.store.own, like=on_disk)
            assert not self.window.isWindowModified()
            assert not typing or self.window.store.own.playground.rule.k == 13

    def export_points(self):
        if self.scene.playground.points.class_count > 1 and not (self.folder / "a.csv").exists():
            write_points(self.folder / "a.csv", self.scene.playground)

    def open(self):
        if paths := sorted(self.folder.glob("?.*")):
            self.window.open(self.random.choice(paths))

    def new(self):
        with self._answering():
            self.window.documents.new()

    def second_window(self):
        """Another window saves other work, perhaps over this one's file."""
        other, path = User(MainWindow()), self._any_file()
        other.window.show()
        other.come_back()
        if path.exists():
            other.window.open(path)
        other.keys("K")
        assert other.save_as(path)
        other.window.close()
        other.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
        self.come_back()

    def edit_lesson(self):
        self._end_blank_screen()
        self.window.page_widget.focus_picture()
        self.keys(self.random.choice(("Ctrl+L", "Ctrl+L", "Ctrl+Shift+L")))
        editor = self.find("Lesson editor")
        steps = self.find("Steps", QListWidget)
        if steps.count() and self.random.random() < 0.5:
            steps.setCurrentRow(self.random.randrange(steps.count()))
        buttons = ("Move up", "Move down", "Retake", "Delete", "Undo", "Add this view")
        User(editor).press("Delete" if steps.count() > 8 else self.random.choice(buttons))
        editor.close()
        self.come_back()

    def rest(self):
        """Wait, and check the final picture down to the pixels on the screen."""
        self._end_blank_screen()
        for cover in self.find_all("Outline of the lesson"):
            QTest.keyClick(cover, Qt.Key_Escape)
        self.window.playback.pause()
        if self.scene.curse.n > 100:  # "k-NN fails" can take minutes on more.
            self.window.store.edit(put(self.scene, "curse.n", 100), "Fewer points")
        live = self.window.page_widget
        # The window system may have yet to answer a change of size. A stale picture stays stale.
        deadline = time.perf_counter() + 10
        while not self._screen_is_final():
            assert time.perf_counter() < deadline, f"{self.scene.view} is stale on the screen"
        assert (self.page.width, self.page.height) == (live.width(), live.height())
        self.invariants.the_page_is_a_fresh_one()
        if self.scene.view == "playground":
            self._check_regions()

    def _screen_is_final(self):
        self.settle()
        QGuiApplication.sync()
        return left_unpainted(self.window.page_widget) == 0 and self.window.page_widget.at_rest

    def _check_regions(self):
        """Drags have mended the picture rightly, sampled pixels hold what `predict` says, and none
        is rendered in a wrong colour."""
        playground, plot = self.scene.playground, self.page.plots[0]
        if answer := self.page.answers.get("regions of canvas"):
            grid, _, ink, shades = shown = answer.value
            line = None if ink is None else ink_width(self.page.theme, self.page.ratio)
            anew = region_pixels(
                playground.plane, playground.rule, grid.xs, grid.ys, line, shades is not None
            )
            np.testing.assert_equal(shown[1:], tuple(anew))
        for areas in (mark for mark in plot.marks if isinstance(mark, Areas)):
            assert areas.grid == region_grid(plot)
            rng = np.random.default_rng(self.random.getrandbits(32))
            rows, columns = rng.integers(0, areas.labels.shape, (400, 2)).T
            queries = np.column_stack([areas.grid.xs[columns], areas.grid.ys[rows]])
            answers = playground.plane.knn(playground.rule).predict(
                playground.plane.measured(queries)
            )
            assert (areas.labels[rows, columns] == answers).all()
            x, y = (plot.frame.to_pixels(queries) * plot.frame.ratio).astype(int).T
            picture, colours = self.pixels(), np.array([rgb(c) for c in areas.colours])
            seen = (y < picture.shape[0]) & (x < picture.shape[1])
            pure = (picture[y[seen], x[seen]][:, None] == colours).all(axis=2)
            assert (pure.argmax(axis=1) == answers[seen])[pure.any(axis=1)].all()
            self.done["pixels checked"] += int(pure.sum())
