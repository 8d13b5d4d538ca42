"""The colours must work for colour-blind viewers, and text must be readable on its paper."""

from itertools import combinations

import numpy as np
import pytest

from knngui.ui.theme import DARK, LIGHT

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "typical": np.eye(3),
    "protanopia": [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]],
    "deuteranopia": [
        [0.3673, 0.8606, -0.2280],
        [0.2801, 0.6725, 0.0474],
        [-0.0118, 0.0429, 0.9689],
    ],
    "tritanopia": [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def linear(colour):
    value = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def lab(colour, vision):
    xyz = TO_XYZ @ np.clip(VISION[vision] @ linear(colour), 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def least_difference(colours, vision):
    """In CIE76 units, of which about 2 can just be seen."""
    return min(np.linalg.norm(lab(a, vision) - lab(b, vision)) for a, b in combinations(colours, 2))


@pytest.mark.parametrize("vision", VISION)
@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=["light", "dark"])
def test_all_ten_classes_stay_apart(colours, vision):
    assert least_difference(colours.classes, vision) > 15


@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=["light", "dark"])
def test_text_colours_have_a_contrast_of_at_least_four_and_a_half(colours):
    for text in (colours.ink, colours.muted, colours.accent, colours.best, colours.alarm):
        for ground in (colours.paper, colours.panel):
            dim, bright = sorted(TO_XYZ[1] @ linear(each) + 0.05 for each in (text, ground))
            assert bright / dim >= 4.5
