"""Reads the text of a lesson step into blocks, such as headings, list items and table rows.

The text is a small part of Markdown. Each line that its author typed is one block.
"""

import re
from typing import Literal, NamedTuple

from knngui.scene.markup import masked

_HEADING = re.compile(r"#+\s+(.+)")
"""A line such as "# Title"."""
_ITEM = re.compile(r"([-*]|\d{1,3}[.)])\s+(.+)")
"""A list item such as "- words" or "2. words". The groups are the sign and the words."""
_FORMULA = re.compile(r"\$\$((?:(?!\$\$).)+)\$\$")
"""A line that is one formula between double dollars, with no other $$ inside it."""
_RULE_UNDER_HEADER = re.compile(r"\|[\s:|]*-[\s:|-]*")
"""A line such as |---|---|, which Markdown puts under the header of a table."""


class Block(NamedTuple):
    """One line of a text step, with the kind of thing that it is.

    `cells` holds the block's markup, or a formula's LaTeX. Only a table's row has several cells.
    `bullet` is the sign or the number in front of a list item.
    """

    kind: Literal["heading", "paragraph", "item", "formula", "header", "row"]
    cells: tuple[str, ...]
    bullet: str = ""

    @property
    def in_table(self) -> bool:
        """Whether the block is a table's header or one of its rows."""
        return self.kind in ("header", "row")


def blocks_in(text: str) -> list[Block]:
    """Return the headings, paragraphs, list items, large formulas and table rows of a text."""
    blocks: list[Block] = []
    for line in map(str.strip, text.splitlines()):
        if blocks and blocks[-1].in_table and _RULE_UNDER_HEADER.fullmatch(line):
            # A line such as |---|---| is not shown. It makes the row above it a header.
            blocks[-1] = blocks[-1]._replace(kind="header")
        elif line:
            blocks.append(_block(line))
    return blocks


def _block(line: str) -> Block:
    """Return the block for one line that is not empty."""
    if heading := _HEADING.fullmatch(line):
        return Block("heading", (heading[1],))
    if item := _ITEM.fullmatch(line):
        sign, words = item.groups()
        return Block("item", (words,), bullet="•" if sign in "-*" else sign)
    if formula := _FORMULA.fullmatch(line):
        return Block("formula", (formula[1].strip(),))
    cells = _cells(line) if line.startswith("|") else ()
    if cells:
        return Block("row", cells)
    return Block("paragraph", (line,))


def _cells(row: str) -> tuple[str, ...]:
    """Return the texts between a row's bars. A bar in a formula, as in `$P(y|x)$`, ends no cell."""
    # `masked` hides the formulas and keeps the length, so its positions are valid in `row`.
    cells = re.finditer(r"[^|]+", masked(row))
    return tuple(row[cell.start() : cell.end()].strip() for cell in cells)
