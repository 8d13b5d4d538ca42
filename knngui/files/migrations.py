"""Brings a scene's JSON from an earlier format to the present one.

It comes unchecked: a migration passes over what is malformed, for the reader to refuse.
"""

from typing import Any

from knngui.files.old_slides import migrate_slide, migrate_slide_step
from knngui.files.old_tables import migrate_real_data

_PLOT_IDS = {
    "Distance over n": "distance_chart",
    "Edge over d": "edge_chart",
    "Error by world": "error_chart",
    "Error over d": "error_chart",
    "Growing sample": "sample_canvas",
    "Loss over k": "loss_chart",
    "Nearest over farthest": "contrast_chart",
    "Neighbours": "neighbours_card",
    "One prediction": "prediction_card",
    "Pinned canvas": "pinned_canvas",
    "Posterior": "posterior_card",
    "Probe": "probe_card",
    "Running share": "share_chart",
    "Sets": "sets_card",
    "Share over d": "share_chart",
    "Slice": "slice_chart",
    "Split canvas": "canvas",
    "Table of shares": "table_card",
    "The lecture's table": "table_card",
    "Tosses": "tosses_card",
    "Vote": "vote_card",
    "Vote and posterior": "vote_card",
    "Votes": "votes_card",
}
"""The side plots of format 1, which a step hid by their accessible names."""


def _from_1(scene: Any, stored: dict[str, Any]) -> None:
    """A step's layers and controls went by English names. Points may still stand in place."""
    _side_plots_from_1(scene)
    for step in _list_in(scene, "lesson"):
        _side_plots_from_1(step.get("scene") if isinstance(step, dict) else None)
        for field in ("hidden", "omitted", "controls"):
            names = _list_in(step, field)
            for place, name in enumerate(names):
                if isinstance(name, str):
                    names[place] = _PLOT_IDS.get(name, name.replace(" ", "_"))
        _table_from_1(step)


def _side_plots_from_1(scene: Any) -> None:
    """The playground's error curve was on by default, and its probe always listed the voters."""
    layers = scene
    for field in "playground", "layers":
        layers = layers.setdefault(field, {}) if isinstance(layers, dict) else None
    if isinstance(layers, dict):
        layers.setdefault("curve", True)
        layers["neighbours"] = layers.get("probe", True)


def _table_from_1(step: Any) -> None:
    """The table of points does the work of the controls for the selected one."""
    names = _list_in(step, "controls")
    scene = step.get("scene") if names else None
    if isinstance(scene, dict) and scene.get("view", "playground") == "playground":
        gone = ("selected_point", "no_selection", "x", "y", "point_class")
        names[:] = ["table" if name in gone else name for name in names]


_FIRST_KS = {
    "playground": 5,
    "bayes": 5,
    "bayes.coins": 5,
    "curse": 10,
    "loss.split": 1,
    "loss.regression": 3,
    "loss.lunch": 1,
    "data": 3,
}
"""The settings of format 2 that had a k, and the k that held if the file gave none."""


def _from_2(scene: Any, stored: dict[str, Any]) -> None:
    """Each panel had k, p and the weights as fields of its own. Now they form its `rule`.

    A table held only its features and its target. Now it holds columns, which have roles.
    A step's words took no markup, and the title and the summary were views of their own.
    """
    for step in _list_in(scene, "lesson"):
        if isinstance(step, dict):
            step["plain"] = True
            migrate_slide_step(step)
    panels = [_dict_at(each, "data") for each in _scenes_in(scene)]
    migrate_real_data([panel for panel in panels if panel is not None], stored)
    for each in _scenes_in(scene):
        migrate_slide(each)
        for path, k in _FIRST_KS.items():
            if (settings := _dict_at(each, path)) is not None:
                parts = [name for name in ("k", "p", "weights") if name in settings]
                settings["rule"] = {"k": k} | {name: settings.pop(name) for name in parts}
    for panel in filter(None, panels):
        _real_data_from_2(panel)


def _real_data_from_2(panel: dict[str, Any]) -> None:
    """The only scaling was to standardise, and test rows were a way to measure, never covered."""
    if isinstance(panel.get("standardise"), bool):
        panel["scaling"] = "standardised" if panel.pop("standardise") else "none"
    if panel.get("measure") == "test":
        panel |= {"measure": "leave-one-out", "uncovered": dict(panel["rule"])}


def _scenes_in(scene: Any) -> list[Any]:
    """A scene itself, and those of its lesson's steps."""
    steps = [step for step in _list_in(scene, "lesson") if isinstance(step, dict)]
    return [scene, *(step.get(field) for step in steps for field in ("scene", "changed"))]


def _dict_at(parent: Any, path: str) -> dict[str, Any] | None:
    for field in path.split("."):
        parent = parent.get(field) if isinstance(parent, dict) else None
    return parent if isinstance(parent, dict) else None


def _list_in(parent: Any, field: str) -> list[Any]:
    value = parent.get(field) if isinstance(parent, dict) else None
    return value if isinstance(value, list) else []


_MIGRATIONS = (_from_1, _from_2)
VERSION = len(_MIGRATIONS) + 1


def migrate(scene: Any, version: int, stored: dict[str, Any] | None = None) -> None:
    """Change a scene of format `version` in place, and the data that it has `stored` by key."""
    for step in _MIGRATIONS[version - 1 :]:
        step(scene, stored or {})
