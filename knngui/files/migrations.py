"""Brings a saved scene's JSON from an earlier file format to the present one.

Each *migration* changes the JSON in place, from one format to the next. The JSON is not checked
yet, so a migration skips what is malformed, and the reader refuses that later.

A *scene* holds the settings of every view, such as the playground (points on a plane) and Real data
(tables). It may hold a lesson, whose *steps* (pages) each have a scene of their own.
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
"""The id of each side plot, by the English name that format 1 used to hide it in a step."""


def _from_1(scene: Any, stored: dict[str, Any]) -> None:
    """Migrate from format 1, in which a step named its layers and controls in English, not by ids.

    Points may still stand inside the settings, since the reader takes them there too. `stored`
    is unused here, but every migration takes the same arguments.
    """
    _side_plots_from_1(scene)
    for step in _list_in(scene, "lesson"):
        _side_plots_from_1(step.get("scene") if isinstance(step, dict) else None)
        # In these three lists, a step names the parts of the window that it hides or offers.
        for field in ("hidden", "omitted", "controls"):
            names = _list_in(step, field)
            for place, name in enumerate(names):
                if isinstance(name, str):
                    names[place] = _PLOT_IDS.get(name, name.replace(" ", "_"))
        _table_from_1(step)


def _side_plots_from_1(scene: Any) -> None:
    """Keep the defaults of format 1: the error curve was on, and the probe listed the voters.

    A *layer* is a part of a picture that can be turned off. The *probe* is the query at the mouse.
    """
    layers = scene
    # Go down to scene["playground"]["layers"], and create each level that is absent.
    for field in "playground", "layers":
        layers = layers.setdefault(field, {}) if isinstance(layers, dict) else None
    if isinstance(layers, dict):
        layers.setdefault("curve", True)
        layers["neighbours"] = layers.get("probe", True)


def _table_from_1(step: Any) -> None:
    """Replace a step's controls for the selected point by the table of points.

    From format 2 on, a point's coordinates and class are edited in that table.
    """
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
"""The path of each group of settings that had a k in format 2, and the default of that k."""


def _from_2(scene: Any, stored: dict[str, Any]) -> None:
    """Migrate from format 2, which differs from format 3 in three ways.

    - Each panel had k, p and the weights as fields of its own. In format 3 they form its `rule`.
    - A table held only its features and its target. In format 3 it holds columns, which have roles.
    - A step's words took no markup, and the title and the summary were views of their own.
    """
    for step in _list_in(scene, "lesson"):
        if isinstance(step, dict):
            step["plain"] = True  # Show the step's words as they are, and look for no markup.
            migrate_slide_step(step)
    panels = [_dict_at(one_scene, "data") for one_scene in _scenes_in(scene)]
    migrate_real_data([panel for panel in panels if panel is not None], stored)
    for one_scene in _scenes_in(scene):
        migrate_slide(one_scene)
        for path, k in _FIRST_KS.items():
            if (settings := _dict_at(one_scene, path)) is not None:
                parts = [name for name in ("k", "p", "weights") if name in settings]
                # Move the fields into the rule. A saved k overrides the default on the left.
                settings["rule"] = {"k": k} | {name: settings.pop(name) for name in parts}
    for panel in filter(None, panels):
        _real_data_from_2(panel)


def _real_data_from_2(panel: dict[str, Any]) -> None:
    """Migrate the Real data panel's scaling, and its way to measure the error.

    In format 2 the only scaling was to standardise (to give each feature the mean 0 and the
    standard deviation 1), and the result on the test rows was never hidden.
    """
    if isinstance(panel.get("standardise"), bool):
        panel["scaling"] = "standardised" if panel.pop("standardise") else "none"
    # In format 3 the test error is not a measure. The measure becomes leave-one-out (each row is
    # predicted from all the others), and "uncovered" shows the test error for the saved rule.
    if panel.get("measure") == "test":
        panel |= {"measure": "leave-one-out", "uncovered": dict(panel["rule"])}


def _scenes_in(scene: Any) -> list[Any]:
    """Return a scene itself, and the scenes of its lesson's steps."""
    steps = [step for step in _list_in(scene, "lesson") if isinstance(step, dict)]
    return [scene, *(step.get(field) for step in steps for field in ("scene", "changed"))]


def _dict_at(parent: Any, path: str) -> dict[str, Any] | None:
    """Return the dictionary at a path such as "loss.split" in some JSON, or None."""
    for field in path.split("."):
        parent = parent.get(field) if isinstance(parent, dict) else None
    return parent if isinstance(parent, dict) else None


def _list_in(parent: Any, field: str) -> list[Any]:
    """Return the list in a field of some JSON, or an empty list if there is none."""
    value = parent.get(field) if isinstance(parent, dict) else None
    return value if isinstance(value, list) else []


_MIGRATIONS = (_from_1, _from_2)
VERSION = len(_MIGRATIONS) + 1
"""The format that is written. Formats count from 1, and each migration leads to the next one."""


def migrate(scene: Any, version: int, stored: dict[str, Any] | None = None) -> None:
    """Change a scene of format `version` in place, and the data that it has `stored` by key."""
    for migration in _MIGRATIONS[version - 1 :]:
        migration(scene, stored or {})
