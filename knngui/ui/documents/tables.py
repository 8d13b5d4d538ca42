"""Brings a table into the scene, and asks for its columns if they are in doubt.

The *scene* is one frozen value with all data and settings, and `but` makes a changed copy of it.
The *store* holds the user's `own` scene, and a `document` that says which file it belongs to.

A table's *route* says which panel it goes to (its `place`), and with which *roles*: which columns
are the features and which is the label. It also holds the *reading*, which is the checked table
with notes for the user. See `files/routing.py`. To *answer* a row is to predict its label.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from knngui.files.destinations import COLUMNS_VIEW, Destination, Request, places_for
from knngui.files.opening import with_table
from knngui.files.routing import Route, columns_for_label, route_table
from knngui.files.tables.layout.cells import pasted_cells, read_cells
from knngui.files.tables.notes import notes_on_file
from knngui.files.tables.options import Options
from knngui.files.tables.reading import Reading
from knngui.files.tables.roles.choice import lacking_label
from knngui.files.tables.roles.reasons import suggest_features
from knngui.files.tables.testing import NoLabels, read_test
from knngui.scene.data import DataSettings
from knngui.scene.scene import Scene
from knngui.table.errors import FileError, about, quoted
from knngui.table.roles import Roles
from knngui.ui.controls.waiting import complaining, waiting, waiting_for_file
from knngui.ui.documents.columns import ALL_COLUMNS, ColumnDialog
from knngui.ui.panels.data.role_edits import with_label
from knngui.ui.state.document import Document
from knngui.ui.state.store import Store
from knngui.ui.theme import Theme


class _Latest(NamedTuple):
    """A table that was opened, kept so that its columns can be chosen again.

    The `document` is the work that the table went into.
    """

    route: Route
    document: Document
    columns: int
    """How many of its columns could be features."""


class Tables:
    """The part of the window that opens and pastes tables, test files and files to answer.

    `new_document(saved, path)` makes a file's document, and `tell` shows the notes on a table.
    """

    def __init__(
        self,
        window: QWidget,
        store: Store,
        theme: Callable[[], Theme],
        new_document: Callable[[Scene | None, Path], Document],
        tell: Callable[[str], None],
    ) -> None:
        self._window = window
        self._store = store
        self._theme = theme
        self._new_document = new_document
        self._tell = tell
        self._read: list[_Latest] = []
        """The last two tables that were opened, with the newer one first."""
        self.paths: set[Path] = set()
        """The files that tables were read from. Predictions are never saved over them."""

    @property
    def latest(self) -> _Latest | None:
        """The table that the work on screen came from, if any."""
        return next((each for each in self._read if each.document is self._store.document), None)

    @property
    def unused_columns(self) -> str:
        """A sentence that says that the playground shows only two of its table's columns, or ""."""
        latest = self.latest
        scene = self._store.scene
        shows_lesson_step = self._store.visiting
        if latest is None or latest.columns <= 2 or shows_lesson_step:
            return ""
        if latest.route.place is not Destination.PLAYGROUND or scene.view != "playground":
            return ""
        # If the axes have other titles by now, the playground may no longer show this table.
        titles = latest.route.cells.table.titles
        if scene.playground.axes != tuple(titles[column] for column in latest.route.roles.features):
            return ""
        return (
            f"The playground shows 2 of this table's {latest.columns:,} columns. "
            "Near in these two need not be near in all."
        )

    def open(self, path: Path) -> None:
        """Read a table from a file, and bring it into the scene."""
        request = Request(places_for(self._store.scene))

        def read() -> Route:
            return route_table(read_cells(path), request)

        self._follow(waiting_for_file(self._window, path, read))

    def paste(self, text: str) -> None:
        """Read a table from pasted text, and bring it into the scene."""
        request = Request(places_for(self._store.scene))

        def read() -> Route:
            return route_table(pasted_cells(text), request)

        self._follow(waiting(self._window, "the pasted text", len(text), read))

    def choose_again(self) -> None:
        """Open the dialog on the present table. Roles that the user has changed since then stay."""
        if latest := self.latest:
            route = latest.route
            data = self._store.scene.data
            with complaining(self._window):
                # If Real data still has this table, its roles may be newer than the route's.
                if route.place is Destination.REAL_DATA and data.table is route.cells.table:
                    route = route_table(route.cells, Request((route.place,), roles=data.roles))
                self._follow(route._replace(should_ask=True))

    def use_all_columns(self) -> None:
        """Take the playground's table to Real data, with all its columns."""
        if latest := self.latest:
            with complaining(self._window):
                self._follow(self._to_real_data(latest.route))

    def take(self, route: Route) -> None:
        """Put a table in place of one panel's data. The rest of the scene stays."""
        # Fail first, so that a table which cannot be read does not take the user out of a lesson.
        route.reading_or_raise()
        store = self._store
        view = store.scene.view
        path = route.cells.path
        store.leave()
        scene = with_table(store.own.but(view=view), route)
        if route.place is Destination.REAL_DATA:
            scene = scene.but(view=COLUMNS_VIEW)
        # If there was no unsaved work, the new scene counts as saved too, since the table's file
        # can be opened again. A pasted table has no file, and joins the present document.
        had_unsaved_work = store.dirty
        saved = None if had_unsaved_work else scene
        document = self._new_document(saved, path) if path else store.document
        store.open(scene, document, "Open a table")
        self.note(route)

    def note(self, route: Route) -> None:
        """Remember the table that has just gone into the scene, and say what was taken."""
        if route.cells.path:
            self.paths.add(route.cells.path.absolute())
        if route.place is not Destination.PAIRS:  # Those have just two columns, for regression.
            columns = len(suggest_features(route.cells.table, route.roles.label))
            # The table before this one is remembered too, because undo can bring it back.
            self._read = [_Latest(route, self._store.document, columns), *self._read[:1]]
        remarks = route.reading_or_raise().remarks()
        # The view Columns has its own notes on the columns and rows, so keep only the file's.
        if self._store.scene.view == COLUMNS_VIEW:
            remarks = [note.text for note in notes_on_file(route.cells)]
        self._tell(" ".join(remarks))

    def open_test(self, path: Path) -> None:
        """Test the Real data panel on this file. A file with no labels is answered instead."""
        settings = self._labelled_by(path)
        try:
            test = self._read_beside(path, settings.roles_in_use, labelled=True)
        except NoLabels:
            remark = f"No row has a label in {_label_of(settings)}, so the file is answered."
            self._answer(path, settings, remark)
            return
        scene = self._store.scene.but(view="data.errors", data=settings.with_test(test.table))
        self._store.edit(scene, "Open a test file")
        self._tell(" ".join(note.text for note in test.notes))

    def open_to_answer(self, path: Path) -> None:
        """Predict the label of every row of this file, even of a row with a missing value."""
        self._answer(path, self._labelled_by(path))

    def _answer(self, path: Path, settings: DataSettings, *remarks: str) -> None:
        """Show the answers for a file's rows. The `remarks` begin the message for the user."""
        scene = self._store.scene
        roles = settings.roles_in_use.but(skip_gaps=False)
        reading = self._read_beside(path, roles, labelled=False)
        if roles.label != scene.data.roles_in_use.label:
            remarks = (f"The label is now {_label_of(settings)}, which this file lacks.", *remarks)
        # List the answers from the first row, and compute them even after an earlier Cancel.
        settings = settings.but(to_answer=reading.table, first_listed=0, cancelled=False)
        self._store.edit(scene.but(view="data.predictions", data=settings), "Open a file to answer")
        self._tell(" ".join([*remarks, *(note.text for note in reading.notes)]))

    def _labelled_by(self, path: Path) -> DataSettings:
        """Return Real data's settings, with the label corrected by what this second file shows.

        If the file lacks exactly one of the table's columns, that column is probably the one to
        predict. So it becomes the label, but only if the present label was a guess.
        """
        settings = self._store.scene.data
        options = self._options_beside()
        if not settings.roles_in_use.guessed:  # The user or the file has named the label.
            return settings
        header = waiting_for_file(self._window, path, lambda: _header(path, options))
        lacking = lacking_label(settings.table, header)
        # `about` puts the table's name into the message of any error.
        with about(settings.table.name):
            return with_label(settings, lacking[0]) if lacking else settings

    def _options_beside(self) -> Options | None:
        """Return the options for reading a second file, or None if they are not known.

        They are those of the table on show, such as its decimal mark. Only the sheet is left out,
        since its name belongs to the first file.
        """
        table = self._store.scene.data.table
        known = [each.route.cells for each in self._read if each.route.cells.table is table]
        return known[0].options._replace(sheet="") if known else None

    def _read_beside(self, path: Path, roles: Roles, labelled: bool) -> Reading:
        """Read a test file or a file to answer, by the columns of the table on show.

        If `labelled` is True, the file must have labels.
        """
        table = self._store.scene.data.table
        options = self._options_beside()

        def read() -> Reading:
            # A split column divides rows into training and test. This file is not divided.
            return read_test(path, table, roles.but(split=None), labelled, options)

        self.paths.add(path.absolute())
        return waiting_for_file(self._window, path, read)

    def _follow(self, route: Route) -> None:
        """Ask about the columns if the route says so. Take the table, unless the user cancels."""
        while route.should_ask:
            dialog = ColumnDialog(self._window, route, self._theme())
            answer = dialog.exec()
            route = dialog.attempt.route
            dialog.deleteLater()
            if not answer:  # The user has pressed Cancel.
                return
            if answer != ALL_COLUMNS:  # The user has pressed Open.
                break
            # The new route may raise a question of its own, so the loop goes on.
            route = self._to_real_data(route)
        self.take(route)

    def _to_real_data(self, route: Route) -> Route:
        """Return a route that takes the same table to Real data, with all its features."""
        cells, before = route.cells, route.roles

        def read() -> Route:
            roles = columns_for_label(Destination.REAL_DATA, cells, before.label)
            roles = roles.but(guessed=before.guessed, candidates=before.candidates)
            return route_table(cells, Request((Destination.REAL_DATA,), roles=roles))

        return waiting(self._window, cells.name, cells.size, read)


def _label_of(settings: DataSettings) -> str:
    """Return the title of the label's column, in quotation marks."""
    return quoted(settings.table.titles[settings.roles_in_use.label])


def _header(path: Path, options: Options | None) -> Sequence[str]:
    """Return a file's column names, or none if the file cannot be read on its own.

    The error is not shown, because `read_test` may still read the file with hints from the training
    table.
    """
    try:
        return read_cells(path, options).header
    except FileError:
        return ()
