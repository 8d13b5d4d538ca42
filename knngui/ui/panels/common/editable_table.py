"""The edits that a points table offers: typing, pasting, clicking and deleting.

Each edit takes a *scene*, which holds all the app's settings and points, and returns a new one. The
table's widget calls the edits, and a panel adds what is special about its points in a subclass.

A table's `fields` are the columns that can be typed in: first the coordinates, of which there are
`axes`, and then the class, if any.
"""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar

from knngui.model.arrays import Ints
from knngui.scene.scene import Scene
from knngui.scene.typed_points import TypedFields, with_typed_coordinates, without_points
from knngui.ui.plot.points_table import PointsTable

if TYPE_CHECKING:
    from knngui.files.tables.added import Joined


class EditablePointsTable(PointsTable, ABC):
    """A points table that knows what the user's input does to the scene."""

    path: ClassVar[str]
    """Where the scene has the settings with `points`, `camera`, `selected` and `table`."""

    @property
    @abstractmethod
    def example(self) -> str:
        """A row as it might be typed, for hints and messages."""

    @property
    def pasted_rows_reader(self) -> "Joined":
        """A reader that takes pasted text as rows with this table's columns."""
        # Imported here, so that the app starts without loading the code that reads tables.
        from knngui.files.tables.added import Joined

        has_classes = len(self.fields) > self.axes
        return Joined(self.fields[: self.axes], has_classes, self.example)

    @abstractmethod
    def after_pasting(self, scene: Scene, text: str) -> Scene:
        """Return the scene with the rows of a pasted table added after the present points."""

    def after_typing(self, scene: Scene, typed: TypedFields) -> Scene:
        """Return the scene with one point as it was typed. Raises `ValueError` to refuse it."""
        # The typed values fill the columns from `first_field` on, and must not run past the last.
        if typed.first_field + len(typed.texts) > len(self.fields):
            raise ValueError(f"That row has {len(typed.texts)} values. {self.advice()}")
        return with_typed_coordinates(scene, self.path, typed, self.axes)

    def advice(self) -> str:
        """Return what to tell someone who has typed a row with too many values."""
        return f"Type it like {self.example}. With decimal commas, put ; between the values."

    def after_clicking(self, scene: Scene, index: int) -> Scene:
        """Return the scene after a plain click on a point's row, apart from selecting the point.

        Here nothing changes. A subclass may do more.
        """
        return scene

    def after_deleting(self, scene: Scene, indices: Ints) -> Scene:
        """Return the scene without the points at these `indices`."""
        return without_points(scene, self.path, indices)
