"""`knngui exercises`: writes exercises as a PDF sheet, a lesson or JSON, and their answer key.

The sheet has the questions for students, and the key has the answers. A lesson is a .knn file in
which the app asks the questions. The same seed always gives the same exercises.
"""

import json
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack

from knngui.commands.arguments import UsageError
from knngui.commands.qt import needing_libraries
from knngui.commands.terminal import progress
from knngui.exercises import KINDS, Exercise, as_json, exercises, step_of
from knngui.files.atomic import replacing
from knngui.files.same_file import may_be_one_file
from knngui.files.scenes import is_scene, write_scene
from knngui.scene.scene import Scene
from knngui.table.errors import one_line


def run(options: Namespace) -> None:
    """Write the exercises, and their key if one is asked for."""
    _check(options)
    try:
        chosen = exercises(options.kinds or KINDS, options.count, options.seed)
    except ValueError as refusal:
        raise UsageError(str(refusal)) from refusal
    # The key goes to a temporary file, and gets its name only once the sheet is written. So if
    # writing fails, an old sheet is not left beside a new key that does not belong to it.
    with ExitStack() as unfinished:
        if options.key:
            temporary = unfinished.enter_context(replacing(options.key))
            temporary.write_bytes(_pdf(chosen, options.paper, is_key=True))
        _write_exercises(chosen, options)
    key = f", and the key to {options.key}" if options.key else ""
    amount = "1 exercise" if len(chosen) == 1 else f"{len(chosen)} exercises"
    print(one_line(f"Wrote {amount} of seed {options.seed} to {options.output}{key}."))


def _check(options: Namespace) -> None:
    """Refuse options that do not go together, before anything is written."""
    if options.key and may_be_one_file(options.key, options.output):
        raise UsageError(f"The key would replace {options.output}. Choose another name for --key.")
    if options.paper and not (options.key or _is_a_sheet(options)):
        raise UsageError("--paper is the size of pages, so it needs --key or an OUT in .pdf.")


def _is_a_sheet(options: Namespace) -> bool:
    """Tell whether the output is a PDF sheet, and not a lesson or JSON."""
    return bool(options.output.suffix.lower() == ".pdf")


def _write_exercises(chosen: Sequence[Exercise], options: Namespace) -> None:
    """Write the exercises in the format that the output's suffix asks for."""
    if is_scene(options.output):
        write_scene(options.output, Scene(lesson=tuple(map(step_of, chosen))))
        return
    with replacing(options.output) as temporary:
        if _is_a_sheet(options):
            temporary.write_bytes(_pdf(chosen, options.paper, is_key=False))
        else:
            text = json.dumps([as_json(exercise) for exercise in chosen], indent=2)
            temporary.write_text(text + "\n", encoding="utf-8")


def _pdf(chosen: Sequence[Exercise], paper: str | None, is_key: bool) -> bytes:
    """Draw the sheet or its key, and return the bytes of the PDF. Only this needs Qt."""
    with needing_libraries():
        from knngui.ui.lesson.sheets.pages import KEY, SHEET, exercises_as_pdf
        from knngui.ui.lesson.sheets.paper import usual_paper

    with progress("Drawing the key" if is_key else "Drawing the sheet") as show:
        return exercises_as_pdf(chosen, KEY if is_key else SHEET, paper or usual_paper(), show)
