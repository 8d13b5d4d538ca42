"""Export from the window: the menu's rows, the choice of file, and progress with Cancel.

The *store* holds the *scene*, which is all the data and settings. A *view* is one tab, and the
*page* is its drawing on screen. An `Output` gives an export its size and its look.
"""

import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from knngui.files.csv_out import write_points
from knngui.model.interrupt import Interrupted
from knngui.table.errors import FileError
from knngui.ui.canvas.live_page import LivePage
from knngui.ui.controls.actions import Action
from knngui.ui.controls.messages import ask_where_to_write, complain
from knngui.ui.controls.recent import Recent
from knngui.ui.export.dialog import FORMATS, ExportDialog
from knngui.ui.export.formats import STILL_SIZE, export_curves, picture, write_picture
from knngui.ui.export.offscreen import Output, worth_exporting
from knngui.ui.panels.views import view_for
from knngui.ui.state.playback import Playback
from knngui.ui.state.store import Store
from knngui.ui.theme import Theme


class Exports(QObject):
    """The window's queue of exports. They run one after another, and the window stays usable.

    Each export shows the scene as it was when the user asked for it.
    """

    told = Signal(str)
    """Gives a message for the user."""

    def __init__(
        self, window: QWidget, store: Store, playback: Playback, page: LivePage, recent: Recent
    ) -> None:
        super().__init__(window)
        self._window = window
        self._store = store
        self._playback = playback
        self._page = page
        self._running = False
        self._waiting: deque[Callable[[], None]] = deque()
        self._recent = recent

    def actions(self) -> Iterator[Action]:
        """List the menus' rows that export or copy."""
        yield Action(
            "export", "&File", "Export this view…", self._picture, ["Ctrl+E"], divider=True
        )
        yield Action("export_curves", "&File", "Export the curves as CSV…", self._curves)
        yield Action(
            "export_points", "&File", "Export the playground's points as CSV…", self._points
        )
        yield Action("copy", "&Edit", "Copy image", self._copy, ["Ctrl+Shift+C"], divider=True)

    def _picture(self) -> None:
        """Ask for a format, a size and a file, and export the view on show."""
        self._playback.pause()
        animated = self._playback.timeline is not None
        plots = worth_exporting(self._page.page)
        dialog = ExportDialog(self._window, animated, plots)
        accepted = dialog.exec()
        suffix, size, plot, printed = dialog.suffix, dialog.pixels, dialog.plot, dialog.printed
        dialog.deleteLater()
        if not accepted:
            return
        title = next((each.name for each in plots if each.id == plot), self._view_title)
        if path := self._ask_path(_file_name(title, suffix), FORMATS[suffix]):
            self.picture_to(path, size, plot, printed)

    def picture_to(
        self, path: Path, size: tuple[int, int], plot: str | None = None, printed: bool = False
    ) -> None:
        """Export the view on show to a file. `size` is the width and the height in pixels.

        `plot` is the id of a plot to export alone, and `printed` asks for black and white.
        """
        scene = self._store.scene

        def write(output: Output) -> None:
            theme = Theme(printed=True) if printed else output.theme
            write_picture(scene, path, replace(output, size=size, theme=theme, plot=plot))

        self._request(write, f"Wrote {path.name}")

    def _curves(self) -> None:
        """Ask for a file, and write the numbers behind the view's curves to it."""
        scene = self._store.scene
        if path := self._ask_path(_file_name(f"{self._view_title} curves", ".csv"), "CSV table"):
            self._request(lambda output: export_curves(scene, path, output), f"Wrote {path.name}")

    def _points(self) -> None:
        """Ask for a file, and write the playground's points to it."""
        playground = self._store.scene.playground
        if path := self._ask_path("playground-points.csv", "CSV table"):
            self._request(lambda _: write_points(path, playground), f"Wrote {path.name}")

    def _copy(self) -> None:
        """Put a picture of the view on the clipboard."""
        scene = self._store.scene
        clipboard = QApplication.clipboard()
        self._request(
            lambda output: clipboard.setImage(picture(scene, output)), "Copied the picture"
        )

    def ask_and_write(self, name: str, kind: str, write: Callable[[Path, Output], None]) -> None:
        """Ask for a file, and let `write` export something other than the view, such as a lesson.

        `name` is the suggested name of the file, and `kind` says in words what kind of file it is.
        """
        self._playback.pause()
        if path := self._ask_path(name, kind):
            self._request(lambda output: write(path, output), f"Wrote {path.name}")

    @property
    def _view_title(self) -> str:
        return view_for(self._store.scene.view).title

    def _ask_path(self, name: str, kind: str) -> Path | None:
        """Ask where to write, and suggest this name in the folder that was last written to."""
        path = ask_where_to_write(self._window, "Export", self._recent.output_folder() / name, kind)
        if path:
            self._recent.last_output = path
        return path

    def _request(self, work: Callable[[Output], None], done: str) -> None:
        """Run `work` now, or after earlier exports. `done` is the message for its success."""
        # Of the window's theme, an export takes only light or dark, and not the size of the text.
        output = Output(STILL_SIZE, Theme(self._page.theme.dark), self._page.hidden_layers)
        self._waiting.append(partial(self._run, work, output, done))
        if self._running:
            self.told.emit("Another export is running. This one will follow it.")
        self._start_next()

    def _start_next(self) -> None:
        """Start the export that has waited longest, unless one is running."""
        if self._waiting and not self._running:
            export = self._waiting.popleft()
            export()

    def _run(self, work: Callable[[Output], None], output: Output, done: str) -> None:
        """Do one export behind a progress bar. Then tell the user that it is `done`, or why not."""
        window = self._window
        # The bar runs from 0 to 101, because Qt would close it at its end, and 100 comes before
        # the file is written. It shows only for an export that takes over 400 milliseconds.
        progress = QProgressDialog("Drawing…", "Cancel", 0, 101, window, minimumDuration=400)
        progress.setWindowTitle("Export")
        progress.setAccessibleName("Export progress")
        if application := QApplication.instance():
            application.aboutToQuit.connect(progress.cancel)

        def pulse(share: float) -> None:
            """Show the progress, let the window handle input, and stop if the user cancels."""
            progress.setValue(round(100 * share))
            QApplication.processEvents()
            if progress.wasCanceled() or not window.isVisible():
                raise Interrupted

        self._running = True
        try:
            work(replace(output, pulse=pulse))
        except Interrupted:
            self.told.emit("The export was cancelled; nothing was written.")
        except FileError as failure:
            complain(window, f"Nothing was exported. {failure}")
        else:
            self.told.emit(done)
        finally:
            self._running = False
            progress.reset()
            progress.deleteLater()
            QTimer.singleShot(0, self, self._start_next)  # That runs after this call has returned.


def _file_name(title: str, suffix: str) -> str:
    """Make a file's name from the words of a title, such as error-over-k.png."""
    return "-".join(re.findall(r"\w+", title.lower())) + suffix
