"""Tells a screen reader what is new in the window, once the window has stopped changing.

A *screen reader* is a program that speaks the screen to a blind user. Without one, nothing is
heard. The narrator puts what is on show into *lines* of text, and announces those that are new.

- The *page* is the picture of a view (a tab), with a caption and *figures*: numbers with names.
  The page is *settled* when all its results are final.
- A lesson is a list of *steps*. A *stage* is one state of a step, such as its open question.
- To *mark* an answer is to judge it right or wrong. The *working* shows how an answer is reached.
- A *notice* is a short message in the top row of the window.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

from knngui.text.speech import as_sentences, signs_in_words
from knngui.ui.canvas.live_page import LivePage
from knngui.ui.controls.actions import Action
from knngui.ui.lesson.player import Player
from knngui.ui.lesson.practice import Practice
from knngui.ui.lesson.speech import point_lines, step_lines, working_lines
from knngui.ui.panels.views import SLIDES, panel_of, view_for
from knngui.ui.plot.speech import figure_lines, plot_lines
from knngui.ui.state.playback import Playback
from knngui.ui.state.store import Store

PAUSE = 300
"""The window is at rest when nothing has changed for so many milliseconds."""


class Narrator(QObject):
    """The object that announces each new answer, step, result of marking and notice.

    A redraw only restarts a timer. So a drag or an animation is not slowed, and the speech waits
    for its end.
    """

    def __init__(
        self, store: Store, live: LivePage, playback: Playback, player: Player, practice: Practice
    ) -> None:
        super().__init__(live)
        self._store = store
        self._live = live
        self._playback = playback
        self._player = player
        self._practice = practice
        self._notices: list[str] = []
        """The notices that wait to be announced."""
        self._heard: set[str] = set()
        """The lines that were on show at the last announcement."""
        self._is_urgent = False
        """Whether the next announcement must not wait for an animation or a long computation."""
        self._lesson_moved = False
        """Whether the next announcement includes an exercise's points or its working."""
        self._line_index = -1
        """The line that was said last as the user goes through them one by one, or -1 for none."""
        self.timer = QTimer(self, singleShot=True, interval=PAUSE)
        self.timer.timeout.connect(self._announce_news)
        live.drawn.connect(self._wait_for_rest)
        playback.changed.connect(self._wait_for_rest)
        player.step_began.connect(self._forget)
        player.changed.connect(self._follow_lesson)
        practice.changed.connect(self._follow_marking)

    def actions(self) -> Iterator[Action]:
        """Yield the actions that say again what is on show. Half-typed text stays as it is."""
        row = partial(Action, menu="&View", ends_typing=False)
        back = partial(self._say_line, -1)
        onward = partial(self._say_line, 1)
        yield row("say_all", text="Speak all", run=self._say_all, keys=["F6"], divider=True)
        yield row("say_previous", text="Speak the previous line", run=back, keys=["F7"])
        yield row("say_next", text="Speak the next line", run=onward, keys=["F8"])

    def tell(self, notice: str) -> None:
        """Announce a notice soon. One that comes on every move of a drag is said once."""
        if notice not in self._notices:
            self._notices.append(notice)
        self._hurry()

    def _wait_for_rest(self) -> None:
        """Delay the next announcement, because the picture is still changing."""
        if not self._is_urgent and not self._playback.playing:
            self.timer.start()

    def _hurry(self) -> None:
        """Announce after one pause, even if the picture goes on changing."""
        self._is_urgent = True
        self.timer.start()

    def _forget(self) -> None:
        """Let all of a new step be said, even the lines that it shares with the last one."""
        self._heard = set()

    def _follow_lesson(self) -> None:
        """Announce a move in the lesson soon, and let reading by lines begin again at the top."""
        self._lesson_moved = True
        self._line_index = -1
        self._hurry()

    def _follow_marking(self) -> None:
        """Announce the feedback on an answer, even if it is the same as on the last answer."""
        self._heard.discard(self._practice.attempt.feedback)
        self._hurry()

    def _announce_news(self) -> None:
        """Announce the waiting notices, and the lines that were not on show last time."""
        lines = self._main_lines()
        settled = self._live.page.settled
        if settled and self._lesson_moved:
            self._lesson_moved = False
            lines += self._exercise_lines()
        new_lines = [line for line in lines if line not in self._heard]
        self._announce([*self._notices, *new_lines])
        if not settled:
            # The figures are missing for now. Remember the old ones, so that a figure which comes
            # back with the same value is not said again.
            lines += self._heard
        self._heard = set(lines)
        self._notices = []
        self._is_urgent = False

    def _main_lines(self) -> list[str]:
        """Return the step's words or the view's title, and the figures and caption once final."""
        page = self._live.page
        stage = self._player.stage
        view = view_for(self._store.scene.view)
        if stage:  # A step is running, and the user has not left its view.
            lines = step_lines(self._player, stage, self._practice.attempt, page)
        else:
            lines = [view.title]
        if page.settled:
            if panel_of(view.key) == SLIDES:  # On a slide, the picture holds the step's words.
                lines += self._picture_lines()
            lines += [*figure_lines(page), page.sentence]
        return lines

    def _picture_lines(self) -> list[str]:
        """Return the words, tables and formulas of all the plots."""
        lines = []
        for plot in self._live.page.plots:
            if plot.points_table is None:  # A table of points is read by `point_lines` instead.
                lines += plot_lines(plot)
        return lines

    def _exercise_lines(self) -> list[str]:
        """Return the details of a step whose answer the app marks, or no lines for other steps."""
        stage = self._player.stage
        return self._details() if stage and stage.step.is_marked else []

    def _details(self) -> list[str]:
        """Return the working if one is on show, or else the points and what is on the plots."""
        page = self._live.page
        working = working_lines(self._store.scene, self._player.stage, page)
        return working or [*point_lines(page), *self._picture_lines()]

    def _all_lines(self) -> list[str]:
        """Return every line that is on show at this moment."""
        self._live.flush()  # Do any redraw that is due, so that the lines are up to date.
        lines = self._main_lines()
        if self._live.page.settled:
            lines += [line for line in self._details() if line not in lines]
        else:
            lines.append("The picture is still being computed")
        return [line for line in lines if line]

    def _say_all(self) -> None:
        self._announce(self._all_lines())

    def _say_line(self, direction: int) -> None:
        """Say the next (1) or the previous (-1) line. After the last line comes the first."""
        lines = self._all_lines()
        if self._line_index < 0 and direction < 0:
            self._line_index = 0  # If no line was said yet, going back gives the last one.
        self._line_index = (self._line_index + direction) % len(lines)
        self._announce([lines[self._line_index]])

    def _announce(self, lines: Sequence[str]) -> None:
        """Have the screen reader say these lines, after what it is saying now."""
        if words := signs_in_words(as_sentences(lines)):
            event = QAccessibleAnnouncementEvent(self._live.window(), words)
            QAccessible.updateAccessibility(event)
