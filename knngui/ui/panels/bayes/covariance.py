"""The field in which a component's covariance matrix is typed.

A component is one Gaussian (a bell-shaped cloud of points). Its covariance matrix has the variances
of x₁ and x₂ on its diagonal. The other two entries are equal, and give the tilt.
"""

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
        """Make the widget: a label and a text field on one line."""
        widget = FieldWidget(self, context, _matrix_text, _typed_matrix)
        widget.field.setMaxLength(self.longest)
        widget.line(widget.label, widget.field)
        return widget


def matrix_of(component: Component) -> Matrix:
    """Return a component's 2 × 2 covariance matrix, as a list of rows."""
    matrix = covariance(component.length, component.width, component.angle)
    xx, xy, _, yy = matrix.ravel().tolist()
    # Rounding in the sine and cosine can leave a tiny value where 0 is meant. A float has about 16
    # correct digits, so a value this much smaller than the variances is taken as such an error.
    if abs(xy) < 1e-14 * max(xx, yy):
        xy = 0.0
    return [[xx, xy], [xy, yy]]


def _matrix_text(matrix: Matrix) -> str:
    """Write a matrix as it would be typed, such as "2 1; 1 3"."""
    return "; ".join(f"{typed(left, 4)} {typed(right, 4)}" for left, right in matrix)


def _typed_matrix(text: str) -> Matrix:
    """Read the matrix in a text such as "2 1; 1 3", "2,1,1,3" or "[[2, 1], [1, 3]]"."""
    # Brackets and semicolons become spaces. The pattern's first half matches a square root such as
    # "sqrt(2)", which is put back unchanged.
    text = re.sub(r"((?:sqrt|√)\([^()]*\))|[][();]", lambda found: found[1] or " ", text.lower())
    cells = [cell.strip(",") for cell in text.split() if cell != ","]
    # Spaces did not give four numbers, so commas must separate them, as in "2,1,1,3". Otherwise a
    # comma is a decimal comma, as in "0,5 0 0 0,5".
    if len(cells) != 4:
        cells = text.replace(",", " ").split()
    try:
        xx, xy, yx, yy = map(typed_number, cells)
    except ValueError:
        raise ValueError(_WANTED) from None
    return [[xx, xy], [yx, yy]]
