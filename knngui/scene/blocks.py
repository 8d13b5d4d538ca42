"""The blocks of a text step. Each line that its author typed is one block."""

import re
from typing import Literal, NamedTuple

from knngui.scene.markup import masked

_HEADING = re.compile(r"#+\s+(.+)")
_ITEM = re.compile(r"([-*]|\d{1,3}[.)])\s+(.+)")
_FORMULA = re.compile(r"\$\$((?:(?!\$\$).)+)\$\$")
_RULE_UNDER_HEADER = re.compile(r"\|[\s:|]*-[\s:|-]*")


class Block(NamedTuple):
    """`cells` holds the block's markup, or a formula's LaTeX. Only a table's row has several."""

    kind: Literal["heading", "paragraph", "item", "formula", "header", "row"]
    cells: tuple[str, ...]
    bullet: str = ""

    @property
    def in_table(self) -> bool:
        return self.kind in ("header", "row")


def blocks_in(text: str) -> list[Block]:
    """The headings, paragraphs, list items, large formulas and table rows of a text step."""
    blocks: list[Block] = []
    for line in map(str.strip, text.splitlines()):
        if blocks and blocks[-1].in_table and _RULE_UNDER_HEADER.fullmatch(line):
            blocks[-1] = blocks[-1]._replace(kind="header")
        elif line:
            blocks.append(_block(line))
    return blocks


def _block(line: str) -> Block:
    if heading := _HEADING.fullmatch(line):
        return Block("heading", (heading[1],))
    if item := _ITEM.fullmatch(line):
        return Block("item", (item[2],), "•" if item[1] in "-*" else item[1])
    if formula := _FORMULA.fullmatch(line):
        return Block("formula", (formula[1].strip(),))
    if line.startswith("|") and (cells := _cells(line)):
        return Block("row", cells)
    return Block("paragraph", (line,))


def _cells(row: str) -> tuple[str, ...]:
    """The texts between a row's bars. A bar in a formula, as in `$P(y|x)$`, parts nothing."""
    cells = re.finditer(r"[^|]+", masked(row))
    return tuple(row[cell.start() : cell.end()].strip() for cell in cells)
