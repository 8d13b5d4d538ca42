"""A seeded user who does anything at any time, and checks the picture whenever it comes to rest."""

import random
from collections import Counter

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QSlider

from knngui.files.csv_out import write_points
from knngui.files.scenes import read_scene
from knngui.ui.canvas.page_widget import PageWidget
from knngui.ui.jobs.same import same
from knngui.ui.plot.marks import Areas
from tests.ui.user import LEFT, MIDDLE, RIGHT, User, left_unpainted, rgb

KEYS = (
    *"1234567890KPVFRN.,+-",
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
            self.resize: 0.4,
            self.save: 0.3,
            self.open: 0.3,
        }

    def act(self):
        (action,) = self.random.choices(list(self._actions), list(self._actions.values()))
        action()
        self.done[action.__name__] += 1
        QApplication.processEvents()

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

    def resize(self):
        self.window.resize(self.random.randint(800, 1500), self.random.randint(500, 900))

    def save(self):
        documents, path = self.window.documents, self.folder / f"{self.random.randrange(4)}.knn"
        documents.belong_to(path)
        self.window.player.changes.decline()  # Or else it would ask.
        assert documents.save()
        assert read_scene(path) == self.window.store.own
        if len(self.scene.playground.points) > 3:
            write_points(self.folder / "points.csv", self.scene.playground)

    def open(self):
        if paths := sorted(self.folder.iterdir()):
            self.window.open(self.random.choice(paths))

    def rest(self):
        """Wait, and check that the picture is what a stage with no past draws for this scene."""
        self.window.playback.pause()
        live, page = self.window.page_widget, self.page
        fresh = PageWidget()
        fresh.resize(page.width, page.height)
        while not fresh.page.settled:
            fresh.runner.wait(0.05)
            fresh.display(self.scene, page.theme, page.ratio, page.hidden_layers, page.hover)
        assert (page.width, page.height) == (live.width(), live.height())
        assert (page.figures, page.sentence) == (fresh.page.figures, fresh.page.sentence)
        for shown, wanted in zip(page.plots, fresh.page.plots, strict=True):
            assert same(shown.marks, wanted.marks), f"{self.scene.view}: {shown.name} is stale"
        assert left_unpainted(live) == 0, f"{self.scene.view} is stale on the screen"
        fresh.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
        if self.scene.view == "playground":
            self._check_regions()

    def _check_regions(self):
        """Sampled pixels hold what `predict` says, and none is rendered in a wrong colour."""
        playground, plot = self.scene.playground, self.page.plots[0]
        for areas in (mark for mark in plot.marks if isinstance(mark, Areas)):
            assert areas.grid == plot.frame.grid
            rng = np.random.default_rng(self.random.getrandbits(32))
            rows, columns = rng.integers(0, areas.labels.shape, (400, 2)).T
            queries = np.column_stack([areas.grid.xs[columns], areas.grid.ys[rows]])
            answers = playground.knn.classifier().predict(playground.knn.scale.measured(queries))
            assert (areas.labels[rows, columns] == answers).all()
            x, y = (plot.frame.to_pixels(queries) * plot.frame.ratio).astype(int).T
            picture, colours = self.pixels(), np.array([rgb(c) for c in areas.colours])
            seen = (y < picture.shape[0]) & (x < picture.shape[1])
            pure = (picture[y[seen], x[seen]][:, None] == colours).all(axis=2)
            assert (pure.argmax(axis=1) == answers[seen])[pure.any(axis=1)].all()
            self.done["pixels checked"] += int(pure.sum())
