"""What the controls of a seeded sample share: the sizes to choose, the noise and the next seed.

A *seed* is the number that starts the random generator: the same seed always gives the same sample.
A `Binding` is a pair of functions by which a control reads and writes one setting.
"""

from knngui.scene.base import MAX_SEED
from knngui.scene.scene import Scene
from knngui.ui.controls import Binding, Button, Number, Row
from knngui.ui.controls.base import Condition, binding


def sample_sizes(most: int) -> tuple[int, ...]:
    """Return the values of a slider for n: one by one at first, then ever farther apart."""
    return (*range(1, 20), *range(20, 200, 10), *range(200, 1000, 50), *range(1000, most + 1, 500))


def noise_control(noise: Binding, tip: str, visible: Condition) -> Number:
    """Return a slider for the amount of noise, from 0 to 1."""
    values = [step / 50 for step in range(51)]
    return Number("noise", "Noise", noise, values, tip=tip, visible=visible)


def resample_button(
    seed: str | Binding,
    label: str = "Resample",
    *,
    name: str = "resample",
    tip: str = "Draw again, with the next seed",
    visible: Condition = lambda scene: True,
) -> Button:
    """Return a button that adds 1 to a seed, and so draws a new sample."""
    read, write = binding(seed)

    def resample(scene: Scene) -> Scene:
        """Return the scene with the next seed. After the largest seed comes 0."""
        return write(scene, (read(scene) + 1) % (MAX_SEED + 1))

    return Button(name, label, resample, tip=tip, visible=visible)


def seed_control(path: str, tip: str, stacked: bool = False) -> Row:
    """Return a row with a field for the seed at `path`, and a button for the next seed."""
    field = Number("seed_field", "Seed", path, limits=(0, MAX_SEED), tip=tip)
    return Row("seed", (field, resample_button(path)), "Seed", stacked)
