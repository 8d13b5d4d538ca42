"""Puts a lesson step, the points of an exercise and its working into lines for a screen reader.

A step's *stage* is how far it has got: it is `asking` its question, or it shows its caption. The
*page* is what was drawn for it, and a *figure* is a number there that the words can quote. The
*working* is the calculation that leads to an answer.
"""

from knngui.scene.markup import figures_in
from knngui.scene.scene import Scene
from knngui.text.speech import MOST_ROWS, rows_in_words
from knngui.ui.lesson.player import Player
from knngui.ui.lesson.practice import AnswerAttempts
from knngui.ui.lesson.stage import Stage
from knngui.ui.lesson.words import place_in
from knngui.ui.plot.marks.formula import spoken_formula
from knngui.ui.plot.marks.paragraphs import filled_in
from knngui.ui.plot.marks.table import cell_text
from knngui.ui.plot.page import Page


def step_lines(player: Player, stage: Stage, attempt: AnswerAttempts, page: Page) -> list[str]:
    """Return a step's place and title, what the student is told, and then its words and formula.

    A page is `settled` once all its results are final. Until then, a line that quotes a figure is
    left out, because the figure may still change.
    """
    step = stage.step
    lines = ["Practice" if player.practising else place_in(player.steps, player.index), step.title]
    if step.is_marked:  # The app checks the student's answer, so there is feedback to read.
        lines.append(attempt.feedback if stage.asking else attempt.outcome)
    for line in stage.words.splitlines():  # In a `plain` step, signs such as ** are just letters.
        if page.settled or not figures_in(line, step.plain):
            lines.append(filled_in(line, page.figures, step.plain))
    if step.formula and not stage.asking:
        lines.append(spoken_formula(step.formula))
    return lines


def point_lines(page: Page) -> list[str]:
    """Return a line for each row of the page's table of points, if it has one."""
    for plot in page.plots:
        if table := plot.points_table:
            count = len(table.points)
            rows = [table.cells(index) for index in range(min(count, MOST_ROWS))]
            texts = [[cell_text(cell) for cell in row] for row in rows]
            return [f"Points in the table: {count:,}", *rows_in_words(table.header, texts)]
    return []


def working_lines(scene: Scene, stage: Stage | None, page: Page) -> list[str]:
    """Return the working of the answer on show, or no lines if the page has none."""
    # These are imported here, so that the app starts sooner.
    from knngui.exercises.leave_one_out import rounds_written
    from knngui.text.working import written

    if stage and stage.asking:
        return []  # The working would give the answer away.
    # A page holds either a function that writes its working, or the record of one vote.
    if callable(page.working):
        return page.working().spoken()
    if page.working is not None:
        return written(page.working).spoken()
    if stage and stage.step.kind == "leave-one-out" and scene == stage.step.scene:
        # The picture of this exercise only puts rings around the wrong points, which a screen
        # reader cannot say. So the votes are written out here.
        return rounds_written(scene.playground.setup.task, scene.playground.rule).spoken()
    return []
