"""Where the user is in a lesson, and whether the window is presenting.

A *scene* is one frozen value with all data and settings, and a *step* is a scene with words. While
the *store* "visits" a step, the user's own scene, `store.own`, waits unchanged. What the user does
to the step is an *unkept* change until it is kept or dropped (see `changes.py`).

A *press* is Page Down or a click on Next. Each press takes the step to its next *stage*: the
question, the wait before an animation, or the end (see `stage.py`). A question is *marked* if the
app knows its answer. To *present* is to show the window in full screen.
"""

from collections.abc import Iterable
from functools import cache

from PySide6.QtCore import QObject, Signal

from knngui.scene.base import get, put
from knngui.scene.lesson import main_path, spliced
from knngui.scene.scene import Scene, Step
from knngui.ui.controls.keys import key_name
from knngui.ui.lesson.changes import Change, StepChanges, kept
from knngui.ui.lesson.stage import Stage, plays_at_a_press, staged, stages
from knngui.ui.panels.view import CONTROLS
from knngui.ui.panels.views import panel_of, timeline_of, view_for
from knngui.ui.plot.page import HINTS, HiddenLayers
from knngui.ui.state.playback import Playback
from knngui.ui.state.store import Store


@cache
def built_in_lesson() -> tuple[Step, ...]:
    """Return the steps of the lesson that comes with the app, loaded at the first call."""
    from knngui.scene.built_in import LESSON  # Imported here, so that the app starts sooner.

    return LESSON


class Player(QObject):
    """The object that moves through a lesson, and shows its steps in the window."""

    changed = Signal()
    told = Signal(str)
    """Gives a message for the user."""
    step_began = Signal()
    """Sent when a step comes on screen afresh."""
    another_wanted = Signal()
    """Sent when the user goes on from a practice exercise."""
    built_in_place_changed = Signal(int)
    """Gives the index at which the built-in lesson should resume."""

    def __init__(self, store: Store, playback: Playback, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self._playback = playback
        self.index = 0
        self.presenting = False
        self.all_controls = False
        """Whether the user has asked for every control, and not only the step's own."""
        self.all_steps = False
        """Whether going on and back also stops at the optional steps, the "extras"."""
        self.built_in = False
        """Whether `index` is a place in the built-in lesson, and not in the user's own."""
        self._presses = 0
        """How many stages of the step on screen have been passed."""
        self._began_presenting = False
        """Whether the lesson was started while presenting, and so ends when presenting stops."""
        self._visited: Step | None = None
        """The step to which an edit of the scene on screen counts as a change."""
        self._exercise: Step | None = None
        """The practice exercise that was shown last, or None once a lesson step is shown."""
        self.answered = False
        """Whether a student has given an answer to the step on screen."""
        self.changes = StepChanges()
        store.may_show = self._allows  # The store asks this before each edit of a step's scene.
        store.changed.connect(self._note_changes)
        playback.changed.connect(self._follow_playback)

    @property
    def steps(self) -> tuple[Step, ...]:
        """The steps of the current lesson: the built-in one, or the user's own."""
        return built_in_lesson() if self.built_in else self._store.own.lesson

    @property
    def step(self) -> Step | None:
        """The step on screen, if a lesson is running or the user is practising."""
        if self.practising:
            return self._exercise
        running = self._store.visiting and self.index < len(self.steps)
        return self.steps[self.index] if running else None

    @property
    def practising(self) -> bool:
        """Whether the step on screen is a fresh exercise, which belongs to no lesson."""
        return self._store.visiting and self._exercise is not None

    @property
    def in_lesson(self) -> bool:
        """Whether a step of a lesson is on screen. A practice exercise does not count."""
        return self.step is not None and not self.practising

    @property
    def in_own_lesson(self) -> bool:
        """Whether a step of the user's own lesson is on screen."""
        return self.in_lesson and not self.built_in

    @property
    def _built_in_at_hand(self) -> bool:
        """Whether `at_hand` is the built-in lesson.

        Outside a lesson, the user's own is preferred.
        """
        return self.built_in if self.in_lesson else not self._store.own.lesson

    @property
    def at_hand(self) -> tuple[tuple[Step, ...], int]:
        """The steps of the running lesson, and the index of the step on screen.

        Outside a lesson, these are the lesson and the step that `forward` would start.
        """
        built_in = self._built_in_at_hand
        steps = built_in_lesson() if built_in else self._store.own.lesson
        if built_in == self.built_in and self.index < len(steps):
            return steps, self.index
        return steps, 0

    @property
    def unkept(self) -> list[Change]:
        """The changes to steps that the user has neither kept nor dropped."""
        return self.changes.unkept(self._store.own)

    @property
    def change(self) -> Change | None:
        """The unkept change to the step on screen, if there is one."""
        step = self.step
        for change in self.unkept:
            if step and change.step.scene is step.scene:
                return change
        return None

    @property
    def _reached(self) -> Stage | None:
        """The stage that the presses have reached, whichever view is on screen."""
        step = self.step
        if step is None:
            return None
        step_stages = stages(step)
        return step_stages[min(self._presses, len(step_stages) - 1)]

    @property
    def asking(self) -> bool:
        """Whether a question is waiting for its answer."""
        stage = self._reached
        return stage is not None and stage.asking

    @property
    def awaits_answer(self) -> bool:
        """Whether a question is open whose answer the app can mark as right or wrong."""
        stage = self._reached
        return stage is not None and stage.asking and stage.step.is_marked

    @property
    def holds_still(self) -> bool:
        """Whether the picture is locked, because a student has yet to answer a marked question."""
        return self.awaits_answer and not self.presenting

    @property
    def waiting(self) -> bool:
        """Whether the next press plays the animation or uncovers the test set."""
        stage = self.stage
        return stage is not None and stage.waiting

    @property
    def _route(self) -> list[int]:
        """The indices of the steps to stop at: all of them, or the main path without the extras."""
        return list(range(len(self.steps))) if self.all_steps else main_path(self.steps)

    @property
    def next_index(self) -> int | None:
        """The index of the step after this one, or None at the end of the lesson."""
        return next((index for index in self._route if index > self.index), None)

    @property
    def stage(self) -> Stage | None:
        """The step's stage, or None if there is no step or the user has gone to another tab."""
        step = self.step
        if step is None or view_for(step.scene.view) is not view_for(self._store.scene.view):
            return None
        return self._reached

    @property
    def hidden_layers(self) -> HiddenLayers:
        """The parts of the picture that are covered until the answer, and those never shown."""
        stage = self.stage
        covered, omitted = stage.hidden_layers if stage else HiddenLayers()
        if self.holds_still and not self.controls:
            # Hints ask for a click or a drag, which the locked picture would refuse.
            omitted = (*omitted, HINTS)
        return HiddenLayers(covered, omitted)

    @property
    def controls(self) -> tuple[str, ...] | None:
        """The names of the controls to show; None for all."""
        stage = self.stage
        if stage is None or (self.all_controls and not self.holds_still):
            return None
        if CONTROLS in stage.hidden_layers.covered:  # The open question covers all the controls.
            return ()
        return stage.step.controls

    def start(self, built_in: bool, index: int = 0) -> None:
        """Go to a step of the built-in lesson, or of the user's own."""
        if self.step is None:
            self._began_presenting = self.presenting
        self._go(index, built_in=built_in)

    def practise(self, exercise: Step) -> None:
        """Show an exercise. The place in the lesson stays as it is."""
        self._store.end_gestures()  # A drag or an animation must end in the step where it began.
        self._exercise = exercise
        self._show(exercise)

    def resume_built_in_at(self, index: int) -> None:
        """Let the built-in lesson start at this step, where an earlier run left it."""
        self.built_in = True
        self.index = index

    def jump(self, index: int) -> None:
        """Go to a step of the running lesson, or else of the lesson that `forward` would start."""
        self.start(self._built_in_at_hand, index)

    def forward(self) -> None:
        """Go to the step's next stage, or to the next step. Outside a lesson, start or resume."""
        step = self.step
        if step is None:
            self._resume()
        elif self.asking or self.waiting:
            self._presses += 1
            self._enter_stage(plays=True)
        elif self._playback.playing and self.stage and plays_at_a_press(step):
            # A press during the animation jumps to its end, so that the students still see that.
            self._enter_stage(plays=False)
        elif self.practising:
            self.another_wanted.emit()
        elif self.next_index is not None:
            self._go(self.next_index)
        else:
            effect = "stops presenting" if self.presenting else "goes back to your own scene"
            self.told.emit(f"That was the last step. {key_name('Esc')} {effect}.")

    def back(self) -> None:
        """Go to the step's previous stage, or to the end of the previous step."""
        stage = self._reached
        if stage is None:
            return
        earlier = [index for index in self._route if index < self.index]
        presses = stages(stage.step).index(stage)
        if presses == 1 and stage.step.is_marked:
            # Going back to the question starts the step afresh, because the answer is marked
            # against the picture as it was written.
            self._show(stage.step)
        elif presses > 0:
            self._presses = presses - 1
            self._enter_stage(plays=False)
        elif earlier and self.in_lesson:
            previous = earlier[-1]
            last_stage = len(stages(self.steps[previous])) - 1
            self._go(previous, presses=last_stage)

    def reset(self) -> None:
        """Bring the step back as it was written. That can be undone."""
        step = self.step
        if step and self._is_practice(step):
            self.changes.forget(step)
            self._show(step)
        elif step:
            self._playback.pause()
            self._presses = 0
            self._store.edit(staged(stages(step)[0], step.scene), "Reset the step")
            self._arrive()

    def leave(self) -> None:
        """Go back to the user's own scene.

        `forward` later resumes at this step. If this was the last step, it starts from the first.
        """
        if self._store.visiting:
            if not self.practising and self.next_index is None:
                self.rewind()
                self._tell_place()
            self._store.leave()

    def begin_with(self, scene: Scene) -> Scene:
        """Forget the lesson of the earlier scene, and return `scene` as the store should hold it.

        A scene that was recovered after a crash may carry unkept changes. These move into
        `changes`.
        """
        self.changes = StepChanges()
        self.rewind()
        return self.changes.detach_from(scene)

    def rewind(self) -> None:
        """Forget where the last lesson was left, so that the next starts at its first step."""
        self.index = 0

    def toggle_presenting(self) -> None:
        """Start or stop presenting.

        Outside a lesson, presenting starts the user's own lesson if there is one. Otherwise it
        shows what is on screen.
        """
        self.presenting = not self.presenting
        if not self.presenting and self._began_presenting:
            self.leave()
        elif self.presenting and self.step is None and self._store.own.lesson:
            self.forward()
        self.changed.emit()
        if self.presenting and self.step is None:
            self.told.emit(
                f"{key_name('PgDown')} starts the lesson. {key_name('Esc')} stops presenting."
            )

    def present(self) -> None:
        """Present the step on screen, or else the one at which the lesson was left."""
        self.presenting = True
        if self.step is None:
            self.forward()
        self.changed.emit()

    def stop_presenting(self) -> None:
        """Leave the full screen, and stay at the step."""
        self.presenting = self._began_presenting = False
        self.changed.emit()

    def escape(self) -> None:
        """Handle Esc: stop presenting, or else leave the lesson."""
        if self.presenting:
            self.toggle_presenting()
        else:
            self.leave()

    def toggle_controls(self) -> None:
        """Switch between the step's own few controls and all the view's controls."""
        self.all_controls = not self.all_controls
        self.changed.emit()

    def toggle_all_steps(self) -> None:
        """Switch whether going on and back also stops at the extra steps."""
        self.all_steps = not self.all_steps
        self.changed.emit()

    def keep(self, changes: Iterable[Change]) -> None:
        """Make what was done to steps part of the user's own lesson."""
        own = self._store.own
        for change in changes:
            own = kept(own, change)
        # A changed built-in step counts as kept while the user's lesson has a copy of it. If that
        # copy has just been changed, the old change looks unkept again. Forget the old change, so
        # that the user is not asked about it twice.
        unkept_before = {id(change.step) for change in self.unkept}
        for change in self.changes.unkept(own):
            if id(change.step) not in unkept_before and change.step is not self.step:
                self.changes.forget(change.step)
        # The edit calls `_note_changes`, which must note nothing for a step that is being replaced.
        self._visited = None
        self._store.edit_own(own, "Keep the changes to steps")
        self._visited = self.step

    def drop(self, changes: Iterable[Change]) -> None:
        """Let steps go back to how they were written."""
        for change in changes:
            self.changes.forget(change.step)
        if step := self.step:
            self._show(step, self._presses)
        self.changed.emit()

    def insert(self, index: int, step: Step) -> None:
        """Add a step that shows what is on screen to the user's own lesson, at `index`.

        If another step is on screen, the user has changed it only to set up the new one. So the old
        step gets back its settings for that panel (a group of views), and the new step is shown.
        """
        own = spliced(self._store.own, index, index, step)
        if old := self.step:
            self._store.leave()
            panel = panel_of(step.scene.view)
            # Restore that panel's settings in the old step, and keep its other changes.
            rest = self.changes.scene_of(old).but(**{panel: getattr(old.scene, panel)})
            self.changes.note(old, rest, self.built_in)
        self._store.edit_own(own, "Add a step")
        if old:
            self.start(built_in=False, index=index)

    def _note_changes(self) -> None:
        """Remember the scene on screen as the user's change to the step that is being visited."""
        step = self._visited
        if self._store.visiting and step is not None and not self._is_practice(step):
            self.changes.note(step, self._store.scene, self.built_in)

    def _is_practice(self, step: Step) -> bool:
        """Tell whether changes to a step are only a student's trials, and not work to keep."""
        is_exercise = bool(step.kind)  # Only a step that was made as an exercise has a kind.
        return is_exercise or self.answered

    def _allows(self, scene: Scene) -> bool:
        """Tell whether an edit may be shown. If it would spoil an open question, tell the user."""
        stage = self._reached
        # `staged` gives the picture as the question sets it, which is always allowed.
        if stage is None or not self.holds_still or scene == staged(stage, stage.step.scene):
            return True
        # A question that offers controls is meant to be explored, but only in its own view.
        if self.controls and view_for(scene.view) is view_for(stage.step.scene.view):
            return True
        # Moving through the rows of a table selects their points. That edit is refused too, but
        # with no message, because the student is only reading.
        if _unselected(scene) != _unselected(self._store.scene):
            self.told.emit("The picture stays as it was set until you answer, or press Reveal.")
        return False

    def _tell_place(self) -> None:
        """Report the place in the built-in lesson, so that a later run can resume there."""
        if self.built_in:
            self.built_in_place_changed.emit(self.index)

    def _resume(self) -> None:
        """Go to the step at which the lesson was left, or else to the first on its route."""
        steps, index = self.at_hand
        if index == 0 and not self.all_steps:
            index = main_path(steps)[0]
        self.jump(index)

    def _go(self, index: int, presses: int = 0, built_in: bool | None = None) -> None:
        """Go to the step at `index`, with `presses` of its stages already passed.

        With `built_in` None, the lesson stays the same. An index past the end means the first step.
        """
        self._store.end_gestures()  # A drag or an animation must end in the step where it began.
        if built_in is not None:
            self.built_in = built_in
        self.index = index if index < len(self.steps) else 0
        self._exercise = None
        self._tell_place()
        self._show(self.steps[self.index], presses)

    def _show(self, step: Step, presses: int = 0) -> None:
        """Put a step on screen, as the user last left it, with `presses` of its stages passed."""
        self._store.end_gestures()
        self._visited = step
        self.answered = False
        self.step_began.emit()
        self._presses = min(presses, len(stages(step)) - 1)
        self.all_controls = False
        # The user may have left the step in another view, but it always opens in its own.
        scene = self.changes.scene_of(step).but(view=step.scene.view)
        self._store.visit(staged(stages(step)[self._presses], scene))
        self._arrive()

    def _enter_stage(self, plays: bool) -> None:
        """Show the stage that was reached. If `plays` is False, its animation is skipped."""
        self._playback.pause()
        stage = self.stage
        if stage is not None:
            if plays and not stage.waiting and plays_at_a_press(stage.step):
                self._playback.toggle(_last_frame(stage.step))
            else:
                scene = staged(stage, self._store.scene)
                if scene != self._store.scene:
                    self._store.edit(scene, "Move through the step")
        self._arrive()

    def _follow_playback(self) -> None:
        """React when Space or the Play button starts the animation.

        That counts as the press that the step was waiting for. But if the picture must hold still
        for a question, the animation is paused again.
        """
        step = self.step
        if self._playback.playing and self.holds_still and not self.controls:
            self._playback.pause()
        elif step and self.waiting and self._playback.playing and plays_at_a_press(step):
            self._presses += 1
            self._playback.until = _last_frame(step)

    def _arrive(self) -> None:
        """Announce the new stage, and start the animation of a step that plays by itself.

        Only a `plain` step, which comes from an old file (format 1 or 2), plays without a press.
        """
        step = self.step
        if step and step.play and step.plain and not self.asking and not self._playback.playing:
            self._playback.toggle(_last_frame(step))
        self.changed.emit()


def _unselected(scene: Scene) -> Scene:
    """Return the scene with no point selected in either table of points."""
    scene = put(scene, "playground.selected", None)
    return put(scene, "loss.regression.selected", None)


def _last_frame(step: Step) -> float | None:
    """Return the value at which the step's animation stops, or None if it runs to its end.

    A timeline lists the values that one field of the scene takes in an animation. A step that plays
    `from_start` stops at the value that its own scene has.
    """
    timeline = timeline_of(step.scene) if step.from_start else None
    return get(step.scene, timeline.path) if timeline else None
