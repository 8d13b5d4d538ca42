"""`knngui export`: a picture, an animation, a table or a scene."""

from argparse import Namespace
from pathlib import Path

from knngui.commands.arguments import UsageError
from knngui.commands.loading import load_view, rule_given
from knngui.commands.qt import check_view, needing_libraries
from knngui.commands.terminal import progress, tell
from knngui.files.csv_out import write_points
from knngui.files.same_file import is_one_of
from knngui.files.scenes import described, is_scene, write_scene
from knngui.scene.scene import Scene
from knngui.scene.unused import unused_data, without_unused_data
from knngui.table.errors import one_line


def run(options: Namespace) -> None:
    """Write the file that the output's suffix asks for."""
    path = options.output
    is_table = path.suffix.lower() == ".csv"
    if options.curves and not is_table:
        raise UsageError("--curves writes numbers, so OUT must end in .csv.")
    if options.plot and is_scene(path):
        raise UsageError("--plot picks a picture or its curves, so OUT cannot be a scene.")
    if options.questions and not options.lesson:
        raise UsageError("--questions picks the pages of a lesson, so it needs --lesson.")
    if options.lesson:
        _write_lesson(options)
        return
    opened = load_view(options)
    scene = opened.scene
    if is_one_of(path, [options.file if opened.reading else None, options.test]):
        raise UsageError(f"{path} is the table being read. Choose another name for OUT.")
    if is_scene(path) and is_one_of(path, [options.file]) and unused_data(scene):
        raise UsageError(
            f"{path} holds data that an export leaves out, and may be their only copy. "
            "Choose another name for OUT."
        )
    check_view(options.view)
    curves = options.curves or options.plot or scene.view.partition(".")[0] != "playground"
    if is_scene(path):
        _write_scene(path, scene)
    elif is_table and not curves:
        write_points(path, scene.playground)
    else:
        with needing_libraries():
            from knngui.ui.export import export
            from knngui.ui.panels.unknown_names import check_views
            from knngui.ui.theme import Theme

        if options.file:
            check_views(scene.but(lesson=()), options.file.name)
        theme = Theme(options.dark, printed=options.printed)
        export(scene, path, options.size, theme, options.plot)
    tell(opened.reading)
    print(one_line(f"Wrote {path}."))


def _write_scene(path: Path, scene: Scene) -> None:
    """Write a scene with only the data that it shows, and say what was left out."""
    write_scene(path, without_unused_data(scene).but(keeps_unused=False))
    if unused := unused_data(scene):
        print(one_line(f"Left out what no view and no step uses: {described(unused)}."))


def _write_lesson(options: Namespace) -> None:
    if options.output.suffix.lower() != ".pdf":
        raise UsageError("--lesson writes pages, so OUT must end in .pdf.")
    scales = options.standardise or options.min_max or options.cosine
    if rule_given(options) or scales or options.plot or options.size:
        raise UsageError("--lesson draws each step as it was written: give no rule, plot or size.")
    scene = load_view(options).scene
    with needing_libraries():
        from knngui.ui.lesson.pdf import write_lesson
        from knngui.ui.lesson.player import built_in_lesson
        from knngui.ui.panels.unknown_names import check_views
        from knngui.ui.theme import Theme

    if options.file:
        check_views(scene, options.file.name)
    theme = Theme(options.dark, printed=options.printed)
    with progress("Drawing") as show:
        lesson = scene.lesson or built_in_lesson()
        write_lesson(lesson, options.output, theme, show, options.questions)
    print(one_line(f"Wrote {options.output}."))
