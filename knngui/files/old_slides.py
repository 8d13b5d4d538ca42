"""Migrates two views of file format 2, the lesson's title and its summary, to text steps.

To *migrate* is to change a saved file's JSON to the next format. A *step* is one page of a lesson,
and its *scene* holds the settings of the window. The two views had fixed words, but a text step
shows any words.
"""

from typing import Any, NamedTuple


class _Slide(NamedTuple):
    """One of the two views: its words, and the caption (the sentence under them) that it had.

    `beside_regions` is True if the words stood beside a picture of k-NN's class regions.
    """

    text: str
    caption: str
    beside_regions: bool


_SLIDES = {
    "slides.title": _Slide(
        "# k-nearest neighbours\n[Learning from what is near](accent)",
        "Each place gets the most common class of the points nearest to it.",
        beside_regions=True,
    ),
    "slides.summary": _Slide(
        "| [The rule](accent) | The k nearest training points vote. |\n"
        "| [k](accent) | Too small follows the noise; too large blurs the shape. |\n"
        "| [Distance](accent) | p and the units decide who is near. |\n"
        "| [Risk](accent) | Judge a model on points that it has never seen. |\n"
        "| [The limit](accent) | With endless data, 1-NN errs at most twice the best. |\n"
        "| [The curse](accent) | In many dimensions, the nearest points are far away. |\n"
        "| [Real data](accent) | Data near a surface of few dimensions escape it. |",
        "k-NN assumes one thing: that near points share their labels.",
        beside_regions=False,
    ),
}
"""The two views, by name. The texts use markup: [words](accent) are shown in the accent colour."""
_CARDS = ("name_card", "summary_card")
"""The ids of the boxes that held the words in format 2."""


def migrate_slide_step(step: dict[str, Any]) -> None:
    """Update a step that shows the title or the summary. Any other step is left as it is.

    The step gets the view's caption as its own text, unless it has a text or leaves the caption
    out. Where it hides the box of words, that box gets its id of format 3.

    Call this before `migrate_slide`, which changes the view's name.
    """
    if (slide := _slide_of(step.get("scene"))) is None:
        return
    for field in ("hidden", "omitted"):
        if isinstance(names := step.get(field), list):
            step[field] = ["text_card" if name in _CARDS else name for name in names]
    omitted = step.get("omitted", [])
    if step.get("text", "") == "" and isinstance(omitted, list) and "caption" not in omitted:
        step["text"] = slide.caption


def migrate_slide(scene: Any) -> None:
    """Make a scene that shows the title or the summary show the same words as a text step."""
    slide = _slide_of(scene)
    if slide is None:
        return
    settings = scene.setdefault("slides", {})
    if isinstance(settings, dict):
        scene["view"] = "slides.text"
        settings |= {"text": slide.text, "beside_regions": slide.beside_regions}


def _slide_of(scene: Any) -> _Slide | None:
    """Return the title or the summary if a scene's JSON shows one of them, or else None."""
    view = scene.get("view") if isinstance(scene, dict) else None
    return _SLIDES.get(view) if isinstance(view, str) else None
