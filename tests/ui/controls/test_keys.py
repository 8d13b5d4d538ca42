"""Keys are named as the system writes them."""

import ast
import re
import sys
from pathlib import Path

import pytest

import knngui.ui
from knngui.ui.controls.keys import key_name

KEY = re.compile(r"\b(Ctrl|Alt|Shift)\+|\bPage (Up|Down)\b|\bEsc\b")


@pytest.mark.parametrize(
    ("keys", "on_a_pc", "on_a_mac"),
    [
        ("Ctrl+Shift+Z", "Ctrl+Shift+Z", "⇧⌘Z"),
        ("Ctrl++", "Ctrl++", "⌘+"),
        ("Ctrl+", "Ctrl+", "⌘"),
        ("PgDown", "Page Down", "⇟"),
    ],
)
def test_a_key_is_named_as_the_system_writes_it(keys, on_a_pc, on_a_mac):
    assert key_name(keys) == (on_a_mac if sys.platform == "darwin" else on_a_pc)


def sentences(path):
    """The strings of a module that hold a space, but for its docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = [n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
    return [value for value in constants if isinstance(value, str) and " " in value]


def test_no_hint_spells_out_a_key_that_a_mac_writes_otherwise():
    modules = set(Path(knngui.ui.__file__).parent.rglob("*.py"))
    modules.remove(Path(key_name.__code__.co_filename))
    spelled = [
        (path.name, text) for path in modules for text in sentences(path) if KEY.search(text)
    ]
    assert not spelled, "name keys with key_name"
