"""Synthetic handwriting: ways to write each digit, bent at random as a hand on a mouse does."""

import numpy as np


def arc(x, y, across, down, start, end):
    """Part of an ellipse. Degrees run clockwise from the right, as y runs downward."""
    turn = np.radians(np.linspace(start, end, 16))
    return list(zip(x + across * np.cos(turn), y + down * np.sin(turn), strict=True))


# The inking was adjusted while looking at these.
PRACTICE = {
    "0 oval": [arc(0.3, 0.5, 0.3, 0.5, -90, -450)],
    "1 bar": [[(0.3, 0), (0.3, 1)]],
    "1 flag": [[(0.1, 0.25), (0.35, 0), (0.35, 1)]],
    "2 round": [[*arc(0.3, 0.25, 0.27, 0.25, 190, 390), (0, 1), (0.65, 1)]],
    "3 round": [[*arc(0.28, 0.24, 0.27, 0.24, 200, 450), *arc(0.28, 0.74, 0.32, 0.26, -90, 150)]],
    "4 closed": [[(0.5, 1), (0.5, 0), (0, 0.68), (0.7, 0.68)]],
    "4 open": [[(0.15, 0), (0, 0.6), (0.68, 0.6)], [(0.52, 0.15), (0.48, 1)]],
    "5 plain": [[(0.58, 0), (0.08, 0), (0.05, 0.45), *arc(0.27, 0.7, 0.33, 0.3, -120, 145)]],
    "6 curled": [[*arc(0.5, 0.65, 0.5, 0.65, -90, -180), *arc(0.3, 0.74, 0.3, 0.26, 180, -170)]],
    "7 plain": [[(0, 0), (0.62, 0), (0.2, 1)]],
    "7 crossed": [[(0, 0), (0.6, 0), (0.22, 1)], [(0.12, 0.52), (0.66, 0.52)]],
    "8 rings": [arc(0.3, 0.23, 0.25, 0.23, 90, 450), arc(0.3, 0.73, 0.3, 0.27, -90, 270)],
    "9 hooked": [[*arc(0.3, 0.26, 0.28, 0.26, 0, -360), *arc(0.28, 0.68, 0.3, 0.32, 0, 140)]],
    "9 straight": [[*arc(0.3, 0.25, 0.28, 0.25, 0, -360), (0.55, 1)]],
}

_TURN = np.linspace(0, 2 * np.pi, 40)

# These had no say in the inking of the 8×8 digits. That of MNIST was adjusted on them too.
UNSEEN = {
    "0 round": [arc(0.4, 0.5, 0.4, 0.5, -70, -440)],
    "0 narrow, not closed": [arc(0.22, 0.5, 0.22, 0.5, -100, -430)],
    "1 leaning": [[(0.36, 0), (0.33, 0.5), (0.24, 1)]],
    "1 with a foot": [[(0.1, 0.18), (0.3, 0), (0.3, 1)], [(0.05, 1), (0.55, 1)]],
    "2 like a Z": [[(0.02, 0.05), (0.3, 0), (0.55, 0.08), (0.03, 0.98), (0.66, 0.95)]],
    "2 looped": [
        [*arc(0.3, 0.3, 0.26, 0.3, 210, 380), *arc(0.15, 0.85, 0.17, 0.14, 20, 290), (0.7, 1)]
    ],
    "3 flat-topped": [[(0.03, 0), (0.56, 0), (0.22, 0.4), *arc(0.27, 0.7, 0.33, 0.3, -95, 145)]],
    "3 shallow": [[*arc(0.2, 0.25, 0.3, 0.25, 235, 445), *arc(0.2, 0.75, 0.33, 0.25, -85, 125)]],
    "4 in two strokes": [[(0.42, 0), (0, 0.62), (0.75, 0.6)], [(0.52, 0.05), (0.5, 1)]],
    "4 square": [[(0.02, 0), (0.02, 0.52), (0.58, 0.52)], [(0.58, 0), (0.58, 1)]],
    "5 in two strokes": [
        [(0.14, 0), (0.06, 0.42), *arc(0.25, 0.68, 0.32, 0.31, -100, 135)],
        [(0.14, 0.02), (0.68, 0)],
    ],
    "5 like an S": [
        [*arc(0.35, 0.23, 0.3, 0.23, -50, -255), *arc(0.27, 0.73, 0.3, 0.27, -75, 150)]
    ],
    "6 straight-backed": [[(0.4, 0), *arc(0.3, 0.73, 0.28, 0.27, 200, -160)]],
    "6 hooked": [[*arc(0.35, 0.5, 0.35, 0.5, -55, -180), *arc(0.31, 0.7, 0.3, 0.3, 180, -175)]],
    "7 with a serif": [[(0, 0.18), (0.02, 0), (0.6, 0.02), (0.4, 0.5), (0.3, 1)]],
    "7 crossed low": [[(0.04, 0.03), (0.55, 0), (0.3, 1)], [(0.1, 0.58), (0.7, 0.53)]],
    "8 in one stroke": [
        list(zip(0.3 - 0.28 * np.sin(2 * _TURN), 0.5 - np.cos(_TURN) / 2, strict=True))
    ],
    "8 small-headed": [arc(0.32, 0.2, 0.2, 0.2, 90, 450), arc(0.3, 0.7, 0.29, 0.3, -90, 270)],
    "9 leaning": [[*arc(0.32, 0.24, 0.27, 0.24, 10, -350), (0.35, 1)]],
    "9 like a g": [[*arc(0.3, 0.27, 0.29, 0.27, -10, -370), *arc(0.3, 0.78, 0.29, 0.22, 0, 165)]],
}

# These had no say in the inking of either table. Do not adjust it while you look at them.
HELD_BACK = {
    "0 egg": [arc(0.33, 0.5, 0.33, 0.5, -80, -445)],
    "0 overlapping": [[*arc(0.28, 0.52, 0.28, 0.48, -60, -420), (0.2, 0.02)]],
    "1 upright": [[(0.3, 0), (0.31, 0.5), (0.29, 1)]],
    "1 short flag": [[(0.17, 0.14), (0.33, 0), (0.3, 1)]],
    "2 swan": [[*arc(0.3, 0.27, 0.28, 0.27, 180, 400), (0.02, 0.98), (0.62, 0.98)]],
    "2 wavy foot": [[*arc(0.28, 0.22, 0.25, 0.22, 205, 385), (0, 1), (0.3, 0.92), (0.68, 1)]],
    "3 even": [[*arc(0.27, 0.25, 0.3, 0.25, 210, 450), *arc(0.27, 0.75, 0.3, 0.25, -90, 150)]],
    "3 big belly": [[*arc(0.26, 0.2, 0.24, 0.2, 205, 450), *arc(0.26, 0.7, 0.35, 0.3, -90, 140)]],
    "4 open": [[(0.08, 0), (0.03, 0.55), (0.66, 0.55)], [(0.5, 0.02), (0.5, 1)]],
    "4 open, leaning": [[(0.22, 0), (0, 0.56), (0.64, 0.52)], [(0.58, 0.05), (0.44, 1)]],
    "4 closed": [[(0.48, 0), (0, 0.65), (0.68, 0.65)], [(0.48, 0), (0.48, 1)]],
    "5 square": [[(0.6, 0), (0.06, 0.01), (0.04, 0.42), *arc(0.26, 0.7, 0.34, 0.3, -95, 130)]],
    "5 leaning": [[(0.68, 0), (0.2, 0.02), (0.1, 0.42), *arc(0.25, 0.7, 0.3, 0.3, -105, 150)]],
    "6 round": [[*arc(0.42, 0.6, 0.42, 0.6, -80, -180), *arc(0.29, 0.72, 0.29, 0.28, 180, -180)]],
    "6 small loop": [[(0.42, 0), (0.14, 0.35), *arc(0.27, 0.78, 0.26, 0.22, 190, -170)]],
    "7 plain": [[(0, 0.01), (0.66, 0), (0.27, 1)]],
    "7 curved": [[(0, 0.03), (0.58, 0), (0.42, 0.3), (0.3, 0.65), (0.24, 1)]],
    "7 crossed": [[(0, 0), (0.62, 0.01), (0.25, 1)], [(0.18, 0.5), (0.66, 0.49)]],
    "8 even": [arc(0.3, 0.25, 0.27, 0.25, 90, 450), arc(0.3, 0.75, 0.27, 0.25, -90, 270)],
    "8 leaning": [arc(0.37, 0.23, 0.24, 0.23, 100, 460), arc(0.27, 0.73, 0.27, 0.27, -80, 280)],
    "9 stick": [[*arc(0.28, 0.23, 0.27, 0.23, -20, -380), (0.5, 1)]],
    "9 curved": [[*arc(0.3, 0.27, 0.28, 0.27, 0, -360), *arc(0.22, 0.55, 0.36, 0.45, 0, 115)]],
}


def written(style, generator):
    """The strokes of a style: slanted, turned, stretched, bent and shaken, anywhere on the pad."""
    slant, turn = generator.normal(0, (0.1, 0.05))
    shape = np.array([[generator.uniform(0.8, 1.25), turn], [-slant - turn, 1]])
    waves, phases = generator.normal(0, 3, (2, 2)), generator.uniform(0, 7, 2)
    size, corner = generator.uniform(0.3, 0.7), generator.uniform(0.1, 0.25, 2)
    strokes = []
    for stroke in style:
        places = np.arange(len(stroke))
        between = np.linspace(0, places[-1], 40)
        path = np.column_stack([np.interp(between, places, axis) for axis in np.array(stroke).T])
        path += 0.035 * np.sin(path @ waves + phases) + generator.normal(0, 0.006, path.shape)
        strokes.append(corner + size * path @ shape)
    return strokes
