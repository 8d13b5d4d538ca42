"""The controls that a view can list. Each is a frozen description that builds its own widget."""

from knngui.ui.controls.base import Binding, Control
from knngui.ui.controls.buttons import Button, Choice, Command, Option, Toggle
from knngui.ui.controls.displays import Note, Picture
from knngui.ui.controls.fields import Entry, Number
from knngui.ui.controls.groups import Row, Section
from knngui.ui.controls.query import Query

__all__ = [
    "Binding",
    "Button",
    "Choice",
    "Command",
    "Control",
    "Entry",
    "Note",
    "Number",
    "Option",
    "Picture",
    "Query",
    "Row",
    "Section",
    "Toggle",
]
