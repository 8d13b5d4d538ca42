"""`knngui export`: a picture, an animation, a table or a scene."""

import os
from argparse import Namespace

from knngui.commands.arguments import UsageError
from knngui.commands.loading import load_view, rule_given
from knngui.commands.qt import check_view, needing_libraries
from knngui.commands.terminal import progress, tell
from knngui.files.csv_out import write_points
from knngui.files.errors import one_line
from knngui.files.scenes import is_scene, write_scene


def run(options: Namespace) -> None:
    """Write the file that the output's suffix asks for."""
    path = options.output
    is_table = path.suffix.lower() == ".csv"
    if options.curves and not is_table:
        raise UsageError("--curves writes numbers, so OUT must end in .csv.")
    if options.plot and is_scene(path):
        raise UsageError("--plot picks a picture or its curves, so OUT cannot be a scene.")
    if options.lesson:
        _write_lesson(options)
        return
    opened = load_view(options)
    scene = opened.scene
    tables = filter(None, [opened.reading and options.file, options.test])
    if os.path.exists(path) and any(map(path.samefile, tables)):
        raise UsageError(f"{path} is the table being read. Choose another name for OUT.")
    check_view(options.view)
    curves = options.curves or options.plot or scene.view.partition(".")[0] != "playground"
    if is_scene(path):
        write_scene(path, scene)
    elif is_table and not curves:
        write_points(path, scene.playground)
    else:
        with needing_libraries():
            from knngui.ui.export import export
            from knngui.ui.panels.unknown_names import check_views

        if options.file:
            check_views(scene.but(lesson=()), options.file.name)
        export(scene, path, options.size, options.dark, options.plot)
    tell(opened.reading)
    print(one_line(f"Wrote {path}."))


def _write_lesson(options: Namespace) -> None:
    if options.output.suffix.lower() != ".pdf":
        raise UsageError("--lesson writes pages, so OUT must end in .pdf.")
    if rule_given(options) or options.standardise or options.plot or options.size:
        raise UsageError("--lesson draws each step as it was written: give no rule, plot or size.")
    scene = load_view(options).scene
    with needing_libraries():
        from knngui.ui.lesson.pdf import write_lesson
        from knngui.ui.lesson.player import built_in_lesson
        from knngui.ui.panels.unknown_names import check_views

    if options.file:
        check_views(scene, options.file.name)
    with progress("Drawing") as show:
        write_lesson(scene.lesson or built_in_lesson(), options.output, options.dark, show)
    print(one_line(f"Wrote {options.output}."))
