"""Which installed libraries belong in the app."""

import tomllib
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def needed(requirements: Iterable[str] = PROJECT["dependencies"]) -> set[str]:
    """The names of the distributions that knngui needs on this system, directly or not."""
    names: set[str] = set()
    for requirement in map(Requirement, requirements):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            library = metadata.distribution(requirement.name)
            names |= {library.name} | needed(library.requires or ())
    return names


def unneeded_modules() -> list[str]:
    """What else is installed. Libraries import much that they can do without, such as SciPy."""
    kept = needed() | {"knngui", "pyinstaller", "pyinstaller-hooks-contrib"}
    owners = metadata.packages_distributions()
    return [module for module in owners if module.isidentifier() and not kept & {*owners[module]}]
