"""Adds the pages of a PDF, or an image, to the user's own lesson.

Each page or image becomes a *slide*: a lesson step that shows only that picture. The *store* holds
the user's own work, `store.own`, which includes the lesson. The *player* shows the lesson's steps.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage, QImageReader, QPainter
from PySide6.QtWidgets import QWidget

from knngui.files.pdf.cutting import MAX_SLIDES_BYTES, Slide, slide_of_image, slides_of_pdf
from knngui.files.source import check_size
from knngui.scene.lesson import number_of, spliced
from knngui.scene.scene import MAX_STEPS, Scene, Step
from knngui.scene.slides import PAGE_VIEW, Slides
from knngui.table.errors import FileError, about
from knngui.ui.controls.keys import key_name
from knngui.ui.controls.waiting import complaining, waiting, waiting_for_file
from knngui.ui.lesson.player import Player
from knngui.ui.state.store import Store
from knngui.ui.theme.numbers import counted

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg")
MAX_PIXELS = 40 * 10**6


def holds_slides(path: Path) -> bool:
    """Tell whether a file is meant as slides, and not as saved work or a table."""
    return path.suffix.lower() in (".pdf", *IMAGE_SUFFIXES)


class SlideAdder:
    """The object that adds slides after the step on screen, or else at the lesson's end.

    If the slides are refused, nothing changes.
    """

    def __init__(self, window: QWidget, store: Store, player: Player) -> None:
        self._window = window
        self._store = store
        self._player = player

    def add_file(self, path: Path) -> bool:
        """Add each page of a PDF, or the image in a file, and say whether that was done."""
        with complaining(self._window):
            if path.suffix.lower() in IMAGE_SUFFIXES:
                self._add([self._converted(_read_image(path))])
            else:
                read = partial(slides_of_pdf, path, self._room)
                self._add(waiting_for_file(self._window, path, read))
            return True
        return False  # `complaining` has caught a failure, or the user has cancelled.

    def add_image(self, image: QImage) -> None:
        """Add an image that was pasted or dropped."""
        with complaining(self._window):
            self._add([self._converted(image)])

    def _converted(self, image: QImage) -> Slide:
        """Return an image as a slide, with a progress bar if the image is large."""
        _check_pixels(image.width(), image.height())
        return waiting(self._window, "the image", image.sizeInBytes(), partial(_slide_of, image))

    @property
    def _room(self) -> int:
        """The number of steps that can still be added to the user's lesson."""
        return MAX_STEPS - len(self._store.own.lesson)

    def _add(self, slides: Sequence[Slide]) -> None:
        """Add a step for each slide, and show the first. Raise `FileError` if they do not fit."""
        store = self._store
        player = self._player
        if len(slides) > self._room:
            raise FileError(f"Your lesson is full: it holds at most {MAX_STEPS} steps.")
        steps = [Step(Scene(PAGE_VIEW, slides=Slides(page=page)), title) for title, page in slides]
        # This is a set, so a page that several steps show is counted once.
        pages = {step.scene.slides.page for step in (*store.own.lesson, *steps)}
        size = sum(len(page.pdf) for page in pages if page is not None)
        check_size(size, "The size of all your lesson's slides", MAX_SLIDES_BYTES)
        position = player.index + 1 if player.in_own_lesson else len(store.own.lesson)
        player.leave()
        with_slides = spliced(store.own, position, position, *steps)  # This replaces no step.
        store.edit_own(with_slides, "Add slides")
        player.start(built_in=False, index=position)
        first = number_of(with_slides.lesson, position)
        player.told.emit(
            f"Added {counted(len(steps), 'slide')} to your lesson, from step {first}. "
            f"{key_name('Ctrl+Shift+L')} edits the lesson."
        )


def _check_pixels(width: int, height: int) -> None:
    """Raise a `FileError` if an image of this size is empty or too large."""
    if min(width, height) <= 0:
        raise FileError("The image is missing or damaged.")
    if width * height > MAX_PIXELS:
        raise FileError(
            f"The image has {width:,} × {height:,} pixels, and the limit is "
            f"{MAX_PIXELS // 10**6} million."
        )


def _read_image(path: Path) -> QImage:
    """Return the image in a file, the right way up. Its size is checked before it is unpacked."""
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)  # A photo may say in its file that it must be turned.
    with about(path.name):  # An error's message then names the file.
        _check_pixels(reader.size().width(), reader.size().height())
    return reader.read()


def _slide_of(image: QImage) -> Slide:
    """Return a slide of the image. Transparent parts of the image become white."""
    from PIL import Image

    # RGBX has four bytes for each pixel: red, green, blue and one that is unused.
    paper = QImage(image.size(), QImage.Format.Format_RGBX8888)
    paper.fill("white")
    with QPainter(paper) as painter:
        painter.drawImage(paper.rect(), image)
    size = paper.width(), paper.height()
    return slide_of_image(Image.frombytes("RGB", size, bytes(paper.constBits()), "raw", "RGBX"))
