"""What a sheet shows of one exercise, and what its answer key shows.

The *working* is the solution, written out step by step. A *stack* is a column of paragraphs and
tables. A `Stage` tells whether the picture covers the answer. All lengths are in pixels.
"""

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
"""The extra height under a solved picture, whose legend may need a second row."""
GIVENS_COLUMN_WIDTH = 46
WORKING_COLUMN_WIDTH = 84
"""The width of a column in the question's table, and in the table of the working."""
LEAST_ROOM = 200
"""The least height under a question that has no picture."""
_NO_PICTURE_IN_KEY = ("cube",)
_NO_PICTURE_ON_SHEET = ("cube", "scaling", "bayes")
"""The kinds of exercise that get no picture.

On a sheet, scaled axes or the curves of prior × density would do the student's work.
"""


class SheetEntry(NamedTuple):
    """An exercise as it stands on a page. Lengths are in pixels, from its top left."""

    stack: MarkStack
    stage: Stage
    picture: QRect | None
    height: int


def question_entry(exercise: Exercise, number: int, theme: Theme, width: int) -> SheetEntry:
    """Return an exercise for the sheet: its question, table, picture and room to work."""
    stack = _opening(exercise, number, theme, width)
    picture = None if exercise.kind in _NO_PICTURE_ON_SHEET else _picture_at(stack)
    least_height = picture.bottom() if picture else stack.height + LEAST_ROOM
    if exercise.table:
        count = len(exercise.table[0])
        align = "l" + "r" * (count - 1)  # Names stand at the left, and numbers at the right.
        stack.add_table(exercise.table, align, count * GIVENS_COLUMN_WIDTH)
    stage = Stage(step_of(exercise), asking=True, printed=True)
    return SheetEntry(stack, stage, picture, max(least_height, stack.height))


def answer_entry(exercise: Exercise, number: int, theme: Theme, width: int) -> SheetEntry:
    """Return an exercise for the key: its question, answer, working, picture and slips."""
    stack = _opening(exercise, number, theme, width)
    picture = None if exercise.kind in _NO_PICTURE_IN_KEY else _picture_at(stack)
    if picture:
        stack.width = picture.left() - 2 * GAP  # The working stands to the left of the picture.
    stack.write(f"Answer: {exercise.answer_text}", TITLE_SIZE, bold=True)
    stack.leave_gap()
    _add_working(stack, exercise.working)
    if picture:
        stack.height = max(stack.height, picture.bottom() + SECOND_LEGEND_ROW)
    stack.width = width  # The slips stand under the picture, and take the whole width.
    stack.leave_gap()
    for slip in exercise.slips:  # A slip is a typical wrong answer.
        words = f"Slip: {_rounded(slip.answer)}. {slip.sentence}"
        stack.write(words, WORKING_SIZE, colour=theme.colours.muted)
    step = step_of(exercise)
    # In print, each class's region is filled with lines. In so small a picture, those would hide
    # the neighbours.
    stage = Stage(step.but(omitted=(*step.omitted, "regions")), asking=False, printed=True)
    return SheetEntry(stack, stage, picture, stack.height)


def _opening(exercise: Exercise, number: int, theme: Theme, width: int) -> MarkStack:
    """Return a new stack that holds an exercise's number, title and question."""
    stack = MarkStack(theme, width)
    stack.write(f"{number}. {TITLES[exercise.kind]}", TITLE_SIZE, bold=True)
    stack.write(" ".join(exercise.question.splitlines()), WORDS_SIZE)
    stack.leave_gap()
    return stack


def _rounded(answer: str) -> str:
    """Return an answer with three significant digits if it has decimals, or else as it is."""
    # The pattern matches numbers below 1,000 with a decimal point, such as 12.3456 or 1.25e-05.
    if re.fullmatch(r"\d{1,3}\.\d+(e-\d+)?", answer):
        return f"{float(answer):.3g}"
    return answer


def _picture_at(stack: MarkStack) -> QRect:
    """Return the place of the picture: at the right, under what the stack holds so far."""
    return QRect(stack.width - PICTURE.width(), stack.height, PICTURE.width(), PICTURE.height())


def _add_working(stack: MarkStack, working: Written) -> None:
    """Add the working: the calculation of each distance, the table, and the closing sentences."""
    sums = [f"{voter}: d = {formula.text}" for voter, formula in working.sums]
    stack.write("\n".join([working.heading, *working.preparation, *sums]), WORKING_SIZE)
    if working.table:
        stack.leave_gap()
        # The working writes left and right as "<" and ">", but the table wants "l" and "r".
        align = working.sides.replace("<", "l").replace(">", "r")
        width = min(stack.width, len(align) * WORKING_COLUMN_WIDTH)
        stack.add_table(working.table, align, width)
        stack.leave_gap()
    stack.write("\n".join(working.sentences), WORKING_SIZE)
