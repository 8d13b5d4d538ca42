"""What a sheet shows of one exercise, and what its key shows."""

import re
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize

from knngui.exercises import TITLES, Exercise, step_of
from knngui.text.working import Written
from knngui.ui.lesson.sheets.stack import GAP, TITLE_SIZE, WORDS_SIZE, WORKING_SIZE, MarkStack
from knngui.ui.lesson.stage import Stage
from knngui.ui.theme import Theme

PICTURE = QSize(256, 226)
"""The room for a picture with its legend."""
SECOND_LEGEND_ROW = 12
GIVENS_COLUMN_WIDTH, WORKING_COLUMN_WIDTH = 46, 84
LEAST_ROOM = 200
"""The least height under a question that has no picture."""
_NO_PICTURE_IN_KEY = ("cube",)
_NO_PICTURE_ON_SHEET = ("cube", "scaling", "bayes")
"""A picture would do the student's work, with its scaled axes or its prior × density."""


class SheetEntry(NamedTuple):
    """An exercise as it stands on a page. Lengths are in pixels, from its top left."""

    column: MarkStack
    stage: Stage
    picture: QRect | None
    height: int


def question_entry(exercise: Exercise, number: int, theme: Theme, width: int) -> SheetEntry:
    """The question over its table and its picture, with the room to work between these two."""
    column = _opening(exercise, number, theme, width)
    picture = None if exercise.kind in _NO_PICTURE_ON_SHEET else _picture_at(column)
    least = picture.bottom() if picture else column.height + LEAST_ROOM
    if exercise.table:
        count = len(exercise.table[0])
        column.add_table(exercise.table, "l" + "r" * (count - 1), count * GIVENS_COLUMN_WIDTH)
    stage = Stage(step_of(exercise), asking=True, printed=True)
    return SheetEntry(column, stage, picture, max(least, column.height))


def answer_entry(exercise: Exercise, number: int, theme: Theme, width: int) -> SheetEntry:
    """The question again, its answer and working beside the solved picture, and its slips."""
    column = _opening(exercise, number, theme, width)
    picture = None if exercise.kind in _NO_PICTURE_IN_KEY else _picture_at(column)
    if picture:
        column.width = picture.left() - 2 * GAP
    column.write(f"Answer: {exercise.answer_text}", TITLE_SIZE, bold=True)
    column.leave_gap()
    _add_working(column, exercise.working)
    column.height = max(column.height, picture.bottom() + SECOND_LEGEND_ROW if picture else 0)
    column.width = width
    column.leave_gap()
    for slip in exercise.slips:
        words = f"Slip: {_rounded(slip.answer)}. {slip.sentence}"
        column.write(words, WORKING_SIZE, colour=theme.colours.muted)
    step = step_of(exercise)
    # In so small a picture, hatched regions would drown the neighbours.
    stage = Stage(step.but(omitted=(*step.omitted, "regions")), asking=False, printed=True)
    return SheetEntry(column, stage, picture, column.height)


def _opening(exercise: Exercise, number: int, theme: Theme, width: int) -> MarkStack:
    column = MarkStack(theme, width)
    column.write(f"{number}. {TITLES[exercise.kind]}", TITLE_SIZE, bold=True)
    column.write(" ".join(exercise.question.splitlines()), WORDS_SIZE)
    column.leave_gap()
    return column


def _rounded(answer: str) -> str:
    """An answer with three digits, if it is a number with decimals."""
    return f"{float(answer):.3g}" if re.fullmatch(r"\d{1,3}\.\d+(e-\d+)?", answer) else answer


def _picture_at(column: MarkStack) -> QRect:
    """The place of the picture: at the right, under what the column holds so far."""
    return QRect(column.width - PICTURE.width(), column.height, PICTURE.width(), PICTURE.height())


def _add_working(column: MarkStack, working: Written) -> None:
    sums = [f"{voter}: d = {formula.text}" for voter, formula in working.sums]
    column.write("\n".join([working.heading, *working.preparation, *sums]), WORKING_SIZE)
    if working.table:
        column.leave_gap()
        align = working.sides.replace("<", "l").replace(">", "r")
        width = min(column.width, len(align) * WORKING_COLUMN_WIDTH)
        column.add_table(working.table, align, width)
        column.leave_gap()
    column.write("\n".join(working.sentences), WORKING_SIZE)
