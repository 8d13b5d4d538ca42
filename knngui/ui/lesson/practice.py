"""Practice: gives the student new exercises, and marks answers as right or wrong.

An exercise is shown as a *step*: a *scene* (all data and settings) with a question. Any step can be
marked if it names the *figure*, a number or a class in its picture, that answers the question. To
*reveal* a step is to show its solution.

`knngui.exercises` is imported only where it is used, so that the app starts sooner.
"""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from knngui.scene.base import MAX_SEED
from knngui.scene.scene import Scene, Step
from knngui.ui.controls.actions import Action
from knngui.ui.export.offscreen import PAGE, Output, offscreen_page
from knngui.ui.lesson.player import Player
from knngui.ui.lesson.progress import Progress
from knngui.ui.lesson.stage import at_end
from knngui.ui.theme import Theme

if TYPE_CHECKING:
    from knngui.exercises import Verdict

MOST_TRIES = 2
_GENERAL_HINT = "Look at the picture again, and try once more."


@dataclass
class AnswerAttempts:
    """The student's tries at the question on screen, and what they are told about them."""

    wrong_answers: list[str] = field(default_factory=list)
    is_right: bool = False
    feedback: str = ""
    """What the student is told while the question is open."""
    outcome: str = ""
    """What the student is told once the solution is shown."""


class Practice(QObject):
    """The object that sets exercises and marks a student's answers.

    A wrong answer gets a hint. A right one, or a second wrong one, reveals the step.
    """

    changed = Signal()

    def __init__(self, player: Player, parent: QObject) -> None:
        super().__init__(parent)
        self._player = player
        self.progress = Progress(player)
        self.attempt = AnswerAttempts()
        self.seed = random.randint(0, MAX_SEED)
        self.kind = ""
        """The kind that was practised last."""
        self._exercise_counts: Counter[str] = Counter()
        """How many exercises of each kind have been set."""
        self._seen_scenes: dict[int, Scene] = {}
        """The scenes of the exercises that were answered or revealed, by their `id`.

        Each scene is kept here, so that Python cannot give its `id` to another object.
        """
        player.step_began.connect(self._begin_attempt)
        player.changed.connect(self._note_reveal)
        player.another_wanted.connect(self.start)

    def start(self, kind: str = "") -> None:
        """Set a fresh exercise of a kind, or else of the kind that was practised last."""
        from knngui.exercises import KINDS, exercise, step_of

        self.kind = kind or self.kind or KINDS[0]
        self._exercise_counts[self.kind] += 1
        number = self._exercise_counts[self.kind]
        self._player.practise(step_of(exercise(self.kind, self.seed, number)))

    def start_next_kind(self) -> None:
        """Set an exercise of the next kind. After the last kind comes the first."""
        from knngui.exercises import KINDS

        next_index = (KINDS.index(self.kind) + 1) % len(KINDS)
        self.start(KINDS[next_index])

    def clear_tallies(self) -> None:
        """Set the counts of right and of answered exercises back to zero, for every kind."""
        from knngui.exercises import KINDS

        for kind in KINDS:
            self.progress.clear(kind)
        self.changed.emit()

    def answer(self, typed: str) -> None:
        """Mark an answer to the open question. Text that is not a possible answer costs no try."""
        step = self._player.step
        attempt = self.attempt
        typed = typed.strip()
        if step is None or not self._player.awaits_answer:
            return
        try:
            figure = _answer_as_set(step)
            verdict = _verdict(typed, figure, step)
        except ValueError as refusal:
            attempt.feedback = str(refusal)
            self.changed.emit()
            return
        self._player.answered = True
        self._count(step, verdict.is_right)
        attempt.is_right = verdict.is_right
        if verdict.is_right:
            attempt.outcome = "Right, at the second try." if attempt.wrong_answers else "Right."
        else:
            # A double click, or Enter pressed twice, must not use up the second try.
            if typed.casefold() not in attempt.wrong_answers:
                attempt.wrong_answers.append(typed.casefold())
            # If this is a typical mistake, `slip` is a sentence that explains it.
            attempt.feedback = f"Not {typed}. {verdict.slip or step.hint or _GENERAL_HINT}"
            attempt.outcome = f"The answer is {figure}, not {typed}. {verdict.slip}".strip()
        if verdict.is_right or len(attempt.wrong_answers) == MOST_TRIES:
            self._player.forward()  # This reveals the solution.
        else:
            self.changed.emit()

    def _count(self, step: Step, is_right: bool) -> None:
        """Count an answer in the student's tally, if it is the first and no solution was seen."""
        from knngui.exercises import KINDS

        # Only an exercise has a kind. A lesson's own question is not counted.
        if step.kind in KINDS and id(step.scene) not in self._seen_scenes:
            self.progress.count(step.kind, is_right)
        self._seen_scenes[id(step.scene)] = step.scene

    def _begin_attempt(self) -> None:
        """Forget the earlier tries, because a step has begun afresh."""
        self.attempt = AnswerAttempts()

    def _note_reveal(self) -> None:
        """Remember an exercise whose solution is on show, so that no later answer counts."""
        step = self._player.step
        if step and step.kind and not self._player.asking:
            self._seen_scenes[id(step.scene)] = step.scene


def _answer_as_set(step: Step) -> str:
    """Return the right answer, computed from the step as written and not from the screen."""
    # Figures are computed while a picture is drawn, so draw one that nobody sees.
    with offscreen_page(Output(PAGE, Theme())) as page:
        figures = page.redraw(at_end(step, step.scene)).figures
    if step.answer_figure not in figures:
        raise ValueError("This question cannot be marked: its picture lacks the answering figure.")
    return figures[step.answer_figure]


def _verdict(typed: str, figure: str, step: Step) -> "Verdict":
    """Return whether `typed` agrees with the right answer, `figure`.

    If the text is not a class or not a number, a `ValueError` says what to type.
    """
    from knngui.exercises import choices, mark

    verdict = mark(typed, figure, step.slips)
    classes = choices(step)
    is_a_class = typed.casefold() in [name.casefold() for name in classes]
    if classes and not is_a_class and not verdict.is_right:
        raise ValueError(f"“{typed}” is no class. The classes are {', '.join(classes)}.")
    return verdict


def practice_actions(practice: Practice, player: Player) -> Iterator[Action]:
    """Yield the actions for practice, which stand in the Lesson menu."""
    menu = "&Lesson"
    yield Action("practise", menu, "Practise", practice.start, ["Ctrl+R"], divider=True)
    yield Action(
        "next_kind",
        menu,
        "Practise the next kind",
        practice.start_next_kind,
        ["Ctrl+Shift+R"],
        enabled=lambda: player.practising,
    )
    yield Action(
        "clear_tallies",
        menu,
        "Clear the tallies",
        practice.clear_tallies,
        enabled=lambda: player.practising,
    )
