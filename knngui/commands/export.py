"""`knngui export`: writes a picture, an animation, a table, a scene or a lesson's pages.

A scene is the saved state of the app (a .knn file). It may hold "unused data": tables, columns or
points that it shows nowhere. An exported scene leaves them out.
"""

from argparse import Namespace
from pathlib import Path

from knngui.commands.arguments import UsageError
from knngui.commands.loading import load_view, rule_given
from knngui.commands.qt import check_view, needing_libraries
from knngui.commands.terminal import progress, tell
from knngui.files.csv_out import write_points
from knngui.files.opening import Opened
from knngui.files.same_file import is_one_of
from knngui.files.scenes import described, is_scene, write_scene
from knngui.scene.scene import Scene
from knngui.scene.unused import unused_data, without_unused_data
from knngui.table.errors import one_line


def run(options: Namespace) -> None:
    """Write the file that the output's suffix asks for."""
    _check_options(options)
    if options.lesson:
        _write_lesson(options)
        return
    path = options.output
    opened = load_view(options)
    scene = opened.scene
    _check_no_data_are_lost(opened, options)
    check_view(options.view)
    # The playground is the view with points on a plane. A CSV file gets those points, unless the
    # numbers of some curves are asked for.
    shows_playground = scene.view.partition(".")[0] == "playground"
    wants_points = shows_playground and not (options.curves or options.plot)
    if is_scene(path):
        _write_scene(path, scene)
    elif _is_csv(path) and wants_points:
        write_points(path, scene.playground)
    else:
        _write_view(scene, options)
    tell(opened.reading)
    print(one_line(f"Wrote {path}."))


def _is_csv(path: Path) -> bool:
    return path.suffix.lower() == ".csv"


def _check_options(options: Namespace) -> None:
    """Refuse options that do not go together, before any file is read."""
    if options.curves and not _is_csv(options.output):
        raise UsageError("--curves writes numbers, so OUT must end in .csv.")
    if options.plot and is_scene(options.output):
        raise UsageError("--plot picks a picture or its curves, so OUT cannot be a scene.")
    if options.questions and not options.lesson:
        raise UsageError("--questions picks the pages of a lesson, so it needs --lesson.")


def _check_no_data_are_lost(opened: Opened, options: Namespace) -> None:
    """Refuse an output that would replace a table being read, or a scene that has unused data."""
    path = options.output
    # `reading` is None if FILE was a scene, and not a table.
    table_file = options.file if opened.reading else None
    if is_one_of(path, [table_file, options.test]):
        raise UsageError(f"{path} is the table being read. Choose another name for OUT.")
    if is_scene(path) and is_one_of(path, [options.file]) and unused_data(opened.scene):
        raise UsageError(
            f"{path} holds data that an export leaves out, and may be their only copy. "
            "Choose another name for OUT."
        )


def _write_view(scene: Scene, options: Namespace) -> None:
    """Draw the scene's view with Qt, and write it as a picture, an animation or its numbers."""
    with needing_libraries():
        from knngui.ui.export import export
        from knngui.ui.panels.unknown_names import check_views
        from knngui.ui.theme import Theme

    if options.file:
        # The lesson is not drawn here, so unknown names in its steps do not matter.
        check_views(scene.but(lesson=()), options.file.name)
    theme = Theme(options.dark, printed=options.printed)
    export(scene, options.output, options.size, theme, options.plot)


def _write_scene(path: Path, scene: Scene) -> None:
    """Write a scene with only the data that it shows, and say what was left out."""
    # `keeps_unused` records the user's choice to save unused data. The new file has none to keep.
    write_scene(path, without_unused_data(scene).but(keeps_unused=False))
    if unused := unused_data(scene):
        print(one_line(f"Left out what no view and no step uses: {described(unused)}."))


def _write_lesson(options: Namespace) -> None:
    """Write the lesson of FILE as a PDF, or the built-in lesson if there is no other."""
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
