"""Seeded point sets for the benchmarks of the model."""

import numpy as np


def blobs(n: int, classes: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Unit Gaussians around a circle, each three deviations from the next, so they overlap."""
    rng = np.random.default_rng(seed)
    labels = np.arange(n) % classes
    angles = 2 * np.pi * labels / classes + 0.4
    radius = 1.5 / np.sin(np.pi / classes)
    return radius * _directions(angles) + rng.normal(size=(n, 2)), labels


def spirals(n: int, classes: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Interleaved arms of a turn and a quarter, with enough noise to touch."""
    rng = np.random.default_rng(seed)
    labels = np.arange(n) % classes
    along = np.sqrt(rng.uniform(0.01, 1, n))
    angles = 2 * np.pi * (1.25 * along + labels / classes)
    noise = rng.normal(scale=0.16 / classes, size=(n, 2))
    return along[:, None] * _directions(angles) + noise, labels


def gridded(n: int, classes: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Blobs rounded to steps of 0.4, so that points coincide and distances tie."""
    points, labels = blobs(n, classes, seed)
    return np.round(points / 0.4) * 0.4, labels


def lattice(n: int, classes: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """One point at each node of a square grid, in sectors with ragged edges."""
    side = round(n**0.5)
    points = np.indices((side, side)).reshape(2, -1).T - (side - 1) / 2
    turns = np.arctan2(*points.T) / (2 * np.pi)
    turns += 0.05 * np.random.default_rng(seed).normal(size=len(points))
    return points, np.floor(turns * classes).astype(int) % classes


def random_labels(n: int, classes: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Uniform points whose labels are pure chance, so that boundaries are everywhere."""
    rng = np.random.default_rng(seed)
    return rng.random((n, 2)), rng.integers(classes, size=n)


def view(points: np.ndarray, width: int, height: int, zoom: float = 1) -> list[np.ndarray]:
    """The xs and ys of a grid that shows all points with a small margin, magnified by `zoom`."""
    middle = (points.max(axis=0) + points.min(axis=0)) / 2
    half = 0.55 * np.ptp(points, axis=0) / zoom
    return [middle[i] + half[i] * np.linspace(-1, 1, n) for i, n in enumerate((width, height))]


def _directions(angles: np.ndarray) -> np.ndarray:
    return np.column_stack([np.cos(angles), np.sin(angles)])
