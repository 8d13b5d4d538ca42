"""Brings a table into the scene: two of its columns into the playground, or all into Real data."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from knngui.files.opening import PAIRS, Opened, with_table
from knngui.files.tables.options import Options
from knngui.files.tables.queries import read_test
from knngui.files.tables.reading import Reading
from knngui.files.tables.suggestions import suggest_features
from knngui.scene.scene import Scene
from knngui.scene.tables import OwnTable
from knngui.ui.documents.imports import Imports
from knngui.ui.documents.waiting import waiting_for_file
from knngui.ui.state.document import Document
from knngui.ui.state.store import Store
from knngui.ui.theme import Theme


class _Latest(NamedTuple):
    """A table, for another choice of its columns, and the work that it went into."""

    reading: Reading
    whole: bool
    document: Document
    columns: int
    """How many could be features."""


class Tables:
    """`new_document(saved, path)` makes a file's document, and `tell` gets the notes on a table."""

    def __init__(
        self,
        window: QWidget,
        store: Store,
        theme: Callable[[], Theme],
        new_document: Callable[[Scene | None, Path], Document],
        tell: Callable[[str], None],
    ) -> None:
        self._window, self._store = window, store
        self._new_document, self._tell = new_document, tell
        self._whole = Imports(window, theme, partial(self.take, whole=True), whole=True)
        self._plane = Imports(
            window, theme, self.take, otherwise=self._whole, pairs=lambda: store.scene.view == PAIRS
        )
        self._read: list[_Latest] = []

    @property
    def imports(self) -> Imports:
        """Those for the panel on show."""
        return self._whole if self._store.scene.shows_data else self._plane

    @property
    def latest(self) -> _Latest | None:
        return next((each for each in self._read if each.document is self._store.document), None)

    @property
    def unused_columns(self) -> str:
        """Says so, if the playground shows only two of its table's columns."""
        latest, scene = self.latest, self._store.scene
        if latest is None or latest.whole or latest.columns <= 2 or self._store.visiting:
            return ""
        if scene.view != "playground" or scene.playground.axes != latest.reading.dataset.dimensions:
            return ""
        return (
            f"The playground shows 2 of this table's {latest.columns:,} columns. "
            "Near in these two need not be near in all."
        )

    def use_all_columns(self) -> None:
        if latest := self.latest:
            self._whole.take_over(latest.reading.table, latest.reading.choice.label, asking=False)

    def choose_again(self) -> None:
        if latest := self.latest:
            (self._whole if latest.whole else self._plane).choose_again(latest.reading)

    def take(self, reading: Reading, whole: bool = False) -> None:
        """Put a table in place of one panel's data. The rest of the scene stays."""
        store, view, path = self._store, self._store.scene.view, reading.table.path
        store.leave()
        scene = with_table(store.own.but(view=view), reading, whole)
        # With nothing unsaved before it, a table on disk holds all that there is to lose.
        saved = None if store.dirty else scene
        store.open(
            scene, self._new_document(saved, path) if path else store.document, "Open a table"
        )
        self.note(Opened(scene, path, reading))

    def note(self, opened: Opened) -> None:
        """Remember the table that has just gone into the scene, and say what was taken."""
        if (reading := opened.reading) and opened.scene.view == PAIRS:
            self._tell(" ".join(reading.remarks()))
        elif reading and (label := reading.choice.label) is not None:
            columns = len(suggest_features(reading.table, label))
            whole, document = opened.scene.shows_data, self._store.document
            # The one before stays too, as undo brings its work back.
            self._read = [_Latest(reading, whole, document, columns), *self._read[:1]]
            self._tell(" ".join(reading.remarks()))

    def open_test(self, path: Path) -> None:
        """Measure the Real data panel's error on this file."""
        data = self._store.scene.data.dataset
        source = next((each.reading for each in self._read if each.reading.dataset is data), None)
        options = source.table.options._replace(sheet="") if source else Options()

        def read() -> Reading:
            return read_test(path, options, data, source, labelled=True)

        test, scene = waiting_for_file(self._window, path, read), self._store.scene
        settings = scene.data.with_test(OwnTable(test.table.name, test.dataset))
        self._store.edit(scene.but(view="data.errors", data=settings), "Open a test file")
        self._tell(" ".join(note.text for note in test.notes))
