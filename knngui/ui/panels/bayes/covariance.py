"""The field in which a component's covariance matrix is typed."""

import re
from dataclasses import dataclass

from knngui.model.bayes.ellipses import covariance
from knngui.scene.mixtures import Component
from knngui.table.typed_numbers import typed_number
from knngui.ui.controls import TextField
from knngui.ui.controls.base import ControlContext, ControlWidget
from knngui.ui.controls.fields import FieldWidget
from knngui.ui.theme.numbers import typed

Matrix = list[list[float]]

_WANTED = "Type the four numbers of the matrix row by row, such as 2 1; 1 3."


@dataclass(frozen=True)
class MatrixEntry(TextField):
    """A field for a 2 × 2 matrix, which is typed row by row."""

    longest: int = 200

    def build(self, context: ControlContext) -> ControlWidget:
        widget = FieldWidget(self, context, _matrix_text, _typed_matrix)
        widget.field.setMaxLength(self.longest)
        widget.line(widget.label, widget.field)
        return widget


def matrix_of(component: Component) -> Matrix:
    """Return a component's covariance matrix. A covariance that is only rounding becomes 0."""
    matrix = covariance(component.length, component.width, component.angle)
    xx, xy, _, yy = matrix.ravel().tolist()
    if abs(xy) < 1e-14 * max(xx, yy):
        xy = 0.0
    return [[xx, xy], [xy, yy]]


def _matrix_text(matrix: Matrix) -> str:
    """Write a matrix as it would be typed, such as "2 1; 1 3"."""
    return "; ".join(f"{typed(left, 4)} {typed(right, 4)}" for left, right in matrix)


def _typed_matrix(text: str) -> Matrix:
    """Read the matrix in a text such as "2 1; 1 3", "2,1,1,3" or "[[2, 1], [1, 3]]"."""
    # Brackets around rows are dropped, but the bracket of a square root is kept.
    text = re.sub(r"((?:sqrt|√)\([^()]*\))|[][();]", lambda found: found[1] or " ", text.lower())
    cells = [cell.strip(",") for cell in text.split() if cell != ","]
    if len(cells) != 4:  # Then the commas are no decimal marks.
        cells = text.replace(",", " ").split()
    try:
        xx, xy, yx, yy = map(typed_number, cells)
    except ValueError:
        raise ValueError(_WANTED) from None
    return [[xx, xy], [yx, yy]]
