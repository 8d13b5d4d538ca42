"""The controls that choose the distribution P, and edit the numbers of its components.

P is the distribution that the points come from: a *mixture*, or weighted sum, of Gaussians
(bell-shaped clouds). Each is a *component*, and its standard deviation σ, or *spread*, tells how
wide it is. A control reads and changes the selected component by a *binding*: a pair of functions.
"""

from typing import Any

import numpy as np

from knngui.scene.bayes import (
    BayesSettings,
    reshaped,
    with_component,
    with_preset,
    without_component,
)
from knngui.scene.classes import DEFAULT_CLASSES
from knngui.scene.mixtures import (
    MANY,
    MAX_CENTRE,
    MAX_SPREAD,
    MAX_WEIGHT,
    MIN_SPREAD,
    in_view,
    spreads_of,
)
from knngui.scene.scene import Scene
from knngui.ui.controls import Binding, Button, Choice, Note, Number, Option, Row, Section
from knngui.ui.panels.bayes.common import PRESET, bound
from knngui.ui.panels.bayes.covariance import MatrixEntry, matrix_of
from knngui.ui.panels.common.classes import class_options
from knngui.ui.panels.common.sampling import resample_button
from knngui.ui.theme.numbers import percent

_SPREADS = [float(f"{spread:.2g}") for spread in np.geomspace(0.01, 5, 100)]
"""The values at which a slider for a standard deviation stops."""
_NEW_COMPONENT_OFFSET = 0.15
"""How far a new component lies from the selected one, as a share of the picture's size."""


def _field(name: str) -> Binding:
    """Return a binding to the field with this name in the selected component."""

    def write(settings: BayesSettings, value: Any) -> BayesSettings:
        return reshaped(settings, **{name: value})

    return bound(lambda settings: getattr(settings.component(), name), write)


CLASS = _field("label")


def _components(scene: Scene) -> list[Option]:
    """Return one option for each component, with its number and its class."""
    return [
        Option(
            i,
            f"{i + 1}: {DEFAULT_CLASSES[component.label].name}",
            # The icon's colour and its marker shape both go by the class.
            icon=(component.label, component.label),
        )
        for i, component in enumerate(scene.bayes.components)
    ]


def _share(scene: Scene) -> str:
    """Return a note on what fraction of all random points comes from the selected component."""
    share = scene.bayes.component().weight / sum(
        component.weight for component in scene.bayes.components
    )
    return f"It makes {percent(share)} of all draws."


def _add(scene: Scene) -> Scene:
    """Add a component beside the selected one, toward the picture's middle so that it is seen."""
    selected = scene.bayes.component()
    left, right, bottom, top = scene.bayes.camera
    # `copysign` gives each step the sign that points from the component toward the middle.
    dx = np.copysign(_NEW_COMPONENT_OFFSET * (right - left), (left + right) / 2 - selected.x)
    dy = np.copysign(_NEW_COMPONENT_OFFSET * (top - bottom), (bottom + top) / 2 - selected.y)
    return scene.but(bayes=with_component(scene.bayes, (selected.x + dx, selected.y + dy)))


def _with_preset_seed(settings: BayesSettings, seed: int) -> BayesSettings:
    """Return the settings with the preset of many components, placed by this seed.

    The seed is the number that starts the random generator, so one seed always gives one mixture.
    """
    return with_preset(settings.but(preset_seed=seed), MANY)


def _centre(name: str, label: str) -> Number:
    """Return the field for one coordinate of the centre. The picture keeps it in view."""

    def write(settings: BayesSettings, value: float) -> BayesSettings:
        moved = reshaped(settings, **{name: value})
        return moved.but(camera=in_view(moved.camera, moved.components, moved.component()))

    target = bound(lambda settings: getattr(settings.component(), name), write)
    return Number(name, label, target, limits=(-MAX_CENTRE, MAX_CENTRE), tip=f"The mean of {label}")


def _spread(name: str, where: str) -> Number:
    """Return the slider for the standard deviation "along" or "across" a component's axis."""
    tip = f"The standard deviation {where} the component's own axis: the root of the variance"
    return Number(name, f"σ {where}", _field(name), _SPREADS, (MIN_SPREAD, MAX_SPREAD), tip=tip)


_COVARIANCE = bound(
    lambda settings: matrix_of(settings.component()),
    lambda settings, matrix: reshaped(settings, **spreads_of(matrix)),
)
_SHADINGS = (
    Option("densities", "Densities", "Each class's density, weighted by its prior"),
    Option("posterior", "P(y|x)", "The likeliest class, and how likely it is"),
    Option("error", "Error", "Where the Bayes error comes from"),
)
_COMPONENT = (
    Choice(
        "selected",
        "Selected",
        bound(BayesSettings.selection, lambda settings, index: settings.but(selected=index)),
        _components,
        tip="The component that these controls change",
    ),
    Choice(
        "class", "Class", CLASS, class_options(DEFAULT_CLASSES), tip="Its class (keys 1 to 9, 0)"
    ),
    Number(
        "weight",
        "Weight",
        _field("weight"),
        [step / 20 for step in range(101)],  # The slider runs from 0 to 5, in steps of 0.05.
        (0.0, MAX_WEIGHT),
        stops=(1.0,),
        tip="How often it is drawn, relative to the others",
    ),
    Note("share", _share, lines=1),
    Row("centre", (_centre("x", "x₁"), _centre("y", "x₂"))),
    Note("deviations", lambda _: "Standard deviations σ:", lines=1),
    _spread("length", "along"),
    _spread("width", "across"),
    Number(
        "angle",
        "Angle",
        _field("angle"),
        [float(angle) for angle in range(-180, 181, 3)],
        stops=(0.0,),
        tip="The turn of its axis, in degrees anticlockwise",
    ),
    MatrixEntry(
        "covariance",
        "Covariance",
        _COVARIANCE,
        tip="The covariance matrix, row by row, such as 2 1; 1 3",
    ),
    Row(
        "add_or_remove",
        (
            Button("add", "Add", _add, tip="Add a component like the selected one"),
            Button(
                "remove",
                "Remove",
                lambda scene: scene.but(bayes=without_component(scene.bayes)),
                tip="Remove the selected component",
            ),
        ),
    ),
)

CONTROLS = (
    PRESET,
    resample_button(
        bound(lambda settings: settings.preset_seed, _with_preset_seed),
        "Another mixture",
        name="another",
        tip="Place the components again, with the next seed",
        visible=lambda scene: scene.bayes.preset() == MANY,
    ),
    Choice("shading", "Shading", "bayes.shading", _SHADINGS, columns=3),
    Section("component", "Component", _COMPONENT, open=True),
    Note(
        "how",
        lambda _: (
            "Drag a centre to move it, or a white grip to stretch and turn it."
            " Click empty space to add a component; right-click a centre to remove it."
        ),
    ),
)
