"""Finds the names in a scene that no view knows, without drawing anything.

A *scene* holds all the app's settings, and may hold a lesson, which is a list of *steps*. A step
names its *view* (a tab), its controls, the *layers* (parts of the picture) that it hides, and the
*figures* (numbers) that it quotes. A file that was edited by hand may misspell such a name. Each
mistake gives a *fault*: the end of a sentence for the user, such as "no layer “x”.".
"""

from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches

from knngui.scene.markup import figures_in
from knngui.scene.panels import PANELS
from knngui.scene.scene import Scene, Step
from knngui.table.errors import FileError
from knngui.ui.controls.base import walk
from knngui.ui.panels.view import CONTROLS, PLAYBACK
from knngui.ui.panels.views import view_for, views_of


def unknown_names(scene: Scene) -> list[str]:
    """Return a sentence for each unknown view, layer, control and figure in a scene's lesson.

    The scene's own view is checked too.
    """
    sentences = [f"There is {fault}" for fault in _unknown_view(scene.view)]
    for number, step in enumerate(scene.lesson, 1):
        sentences += [f"Step {number}: there is {fault}" for fault in _unknown_in(step)]
    return sentences


def check_views(scene: Scene, file_name: str) -> None:
    """Raise `FileError` if the scene, or a step of its lesson, names a view that is unknown."""
    for checked in (scene, *(step.scene for step in scene.lesson)):
        for fault in _unknown_view(checked.view):
            raise FileError(f"{file_name}: There is {fault}")


def unknown_names_in_step(step: Step) -> list[str]:
    """Return a sentence for each unknown view, layer, control and figure in one step."""
    return [f"There is {fault}" for fault in _unknown_in(step)]


def _unknown_view(key: str) -> list[str]:
    """Return one fault if the key names neither a panel nor a view, and otherwise none.

    A panel is a group of views, and its name stands for its first view.
    """
    # `view_for` falls back to another view if the key is unknown, so the two keys then differ.
    if key in PANELS or view_for(key).key == key:
        return []
    known = [view.key for panel in PANELS for view in views_of(panel)]
    return list(_unknown("view", [key], known))


def _unknown_in(step: Step) -> Iterator[str]:
    """Yield a fault for each unknown name that a lesson step uses."""
    if faults := _unknown_view(step.scene.view):
        yield from faults  # Without its view, nothing else in the step can be judged.
        return
    view = view_for(step.scene.view)
    controls = [PLAYBACK, *(control.name for control in walk(view.controls))]
    # Braces quote a figure, as in {risk}, except in a $formula$. A `plain` step has no formulas.
    quoted = figures_in(f"{step.question}\n{step.text}", step.plain)
    # `hidden` layers appear with the step's answer, and `omitted` ones never do. A step can hide
    # its `CONTROLS` in the same way.
    yield from _unknown("layer", step.hidden + step.omitted, [*view.contents.hideable, CONTROLS])
    yield from _unknown("control", step.controls, controls)
    if step.answer_figure:  # A student's answer is compared with this figure.
        quoted = [*quoted, step.answer_figure]
    yield from _unknown("figure", quoted, view.contents.figures, form="{{{}}}")


def _unknown(
    kind: str, names: Iterable[str], known: Collection[str], form: str = "“{}”"
) -> Iterator[str]:
    """Yield a fault, such as "no layer “x”.", once for each of the names that is not `known`.

    The fault offers a known name if one is spelt much alike. `form` says how a name is quoted.
    """
    # `dict.fromkeys` drops repeated names and keeps their order.
    for name in dict.fromkeys(names):
        if name not in known:
            close = get_close_matches(name, known, n=1)
            offer = f" Did you mean {form.format(close[0])}?" if close else ""
            yield f"no {kind} {form.format(name)}.{offer}"
