"""The controls, such as sliders and buttons, that a view (one tab of the app) can list.

Each control is a frozen description that builds its own widget.
"""

from knngui.ui.controls.base import Binding, Control
from knngui.ui.controls.buttons import Button, Choice, Command, Option, Toggle
from knngui.ui.controls.displays import Note, Sketch
from knngui.ui.controls.fields import Number, TextField
from knngui.ui.controls.groups import Row, Section
from knngui.ui.controls.query import QueryField

__all__ = [
    "Binding",
    "Button",
    "Choice",
    "Command",
    "Control",
    "Note",
    "Number",
    "Option",
    "QueryField",
    "Row",
    "Section",
    "Sketch",
    "TextField",
    "Toggle",
]
