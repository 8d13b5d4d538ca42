"""Makes new lesson steps, and chooses what each shows until its author changes that.

A *step* is a *scene* (all data and settings) with words. The scene names its *view*, which is one
tab of the app. A *figure* is a number that the view shows, and a *headline* is a figure above the
plots. A step shows only its `controls`, never shows the figures and parts of the picture that are
`omitted`, and covers the `hidden` ones until its question is answered.
"""

from knngui.scene.base import get
from knngui.scene.scene import Scene, Step
from knngui.scene.slides import Slides
from knngui.ui.controls.base import Binding, binding, walk
from knngui.ui.lesson.covering import results_of
from knngui.ui.panels.view import PLAYBACK
from knngui.ui.panels.views import view_for

TEXT_VIEW = "slides.text"
_SAMPLE_TEXT = """\
# A heading
- A point, with a **bold** word
- A point about the set $S_x$
$$\\ell^d = k/n$$"""


def text_step() -> Step:
    """Return a text step, with sample words that show how each kind of line is written."""
    return Step(Scene(TEXT_VIEW, slides=Slides(text=_SAMPLE_TEXT)), "Text")


def step_showing(scene: Scene, source: Step | None) -> Step:
    """Return a step for `scene`, with only the controls that its author has changed.

    The only headlines are those that have the name of such a control, such as "k".

    `source` is the step from which the author set the scene up, if there is one. If that step has
    the same view, the new step also shows all that `source` shows.
    """
    view = view_for(scene.view)
    if source is not None and view_for(source.scene.view) is view:
        # The dictionary removes repeated names, and keeps the order.
        controls = dict.fromkeys([*source.controls, *_used_controls(source.scene, scene)])
        return Step(scene, view.title, omitted=source.omitted, controls=tuple(controls))
    used = _used_controls(source.scene if source else Scene(), scene)
    omitted = tuple(id for id in view.contents.headlines if id not in used)
    return Step(scene, view.title, omitted=omitted, controls=tuple(used))


def retaken(step: Step, scene: Scene) -> Step:
    """Return the step with its scene replaced by `scene`, and with the same words.

    If the new scene has another view, the step shows and covers what a new step would.
    """
    step = step.but(slips=())  # These typical wrong answers belonged to the old scene.
    if view_for(scene.view) is view_for(step.scene.view):
        return step.but(scene=scene)
    step = step.but(answer_figure="")  # That figure belonged to the old view.
    new = step_showing(scene, step)
    if step.asks:  # The figures are the question's answer, so none is left out.
        return step.but(scene=scene, hidden=results_of(scene), omitted=(), controls=new.controls)
    return step.but(scene=scene, omitted=new.omitted, controls=new.controls)


def playing(step: Step) -> Step:
    """Return the step set to play its animation, and to show the figure that is animated."""
    timeline = view_for(step.scene.view).timeline(step.scene)
    # An animation changes the field of the scene at `timeline.path`. The figure has that field's
    # name, which is the last part of the dotted path.
    animated_field = timeline.path.rpartition(".")[2] if timeline else None
    return step.but(play=True, omitted=tuple(id for id in step.omitted if id != animated_field))


def _used_controls(before: Scene, scene: Scene) -> list[str]:
    """Return the names of the controls that the author used to get from `before` to `scene`.

    If no control has changed but the animation has moved, the author used the playback bar.
    """
    before = before.but(view=scene.view)
    used = _changed_controls(before, scene)
    if timeline := view_for(scene.view).timeline(scene):
        moved = get(before, timeline.path) != get(scene, timeline.path)
        if moved and not used:
            used.append(PLAYBACK)
    return used


def _changed_controls(before: Scene, scene: Scene) -> list[str]:
    """Return the names of the controls whose values differ between `before` and `scene`."""
    changed = []
    for control in walk(view_for(scene.view).controls):
        # The target tells where in the scene a control's value lies. Not every control has one.
        target: str | Binding | None = getattr(control, "target", None)
        if target and control.title and control.visible(scene) and control.visible(before):
            read = binding(target).read
            if read(scene) != read(before):
                changed.append(control.name)
    return changed
