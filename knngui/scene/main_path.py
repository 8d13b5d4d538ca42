"""A lesson's main path, and how its steps and its extras are numbered."""

from collections.abc import Sequence

from knngui.scene.scene import Step


def main_path(lesson: Sequence[Step]) -> list[int]:
    """The indices of the steps that are not extras. If all are extras, they all make the path."""
    indices = [index for index, step in enumerate(lesson) if not step.extra]
    return indices or list(range(len(lesson)))


def number_of(lesson: Sequence[Step], index: int) -> str:
    """A step's number: "7" on the main path, and "7.2" for the second extra after step 7."""
    passed = [each for each in main_path(lesson) if each <= index]
    latest = passed[-1] if passed else -1
    if latest == index:
        return str(len(passed))
    return f"{len(passed)}.{index - latest}"


def position_in(lesson: Sequence[Step], index: int) -> str:
    """Where a step is, such as "Step 7 of 24" or "Step 7.2 of 24, an extra"."""
    path = main_path(lesson)
    position = f"Step {number_of(lesson, index)} of {len(path)}"
    return position if index in path else f"{position}, an extra"
