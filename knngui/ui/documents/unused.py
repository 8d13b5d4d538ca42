"""The question that comes before a save: should the file hold data that nothing uses?

A *scene* is all the data and settings that a file holds. It may carry tables, columns or points
that no view (a tab of the window) and no lesson step shows, such as the answers to an exercise.
"""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from knngui.files.scenes import described
from knngui.scene.scene import Scene
from knngui.scene.unused import unused_data, without_unused_data
from knngui.table.errors import one_line
from knngui.ui.controls.messages import ask
from knngui.ui.state.document import Document


def scene_to_write(window: QWidget, scene: Scene, document: Document, path: Path) -> Scene | None:
    """Return the scene as the user wants it in this file, or None if the user cancels.

    `document.keeps` remembers the user's answers. An answer holds only for one path, because the
    next file may be one to hand out to students.
    """
    if not (unused := unused_data(scene)):
        return scene.but(keeps_unused=False)
    keys = [(path.absolute(), each) for each in unused]
    # An earlier answer is True to keep or False to leave out. None means not yet asked.
    answers = {document.keeps.get(key) for key in keys}
    is_answered = answers in ({True}, {False})  # All of these data got the same answer.
    if not is_answered:
        question = one_line(f"Should {path.name} hold data that no view and no step uses?")
        more = (
            f"That is {one_line(described(unused))}.\n\n"
            "If you keep them, anyone who gets the file can read them. If you leave them out, "
            "they stay in this window only, until you close it."
        )
        # Either answer can do harm, so neither is the default.
        answer = ask(
            window, question, more, yes="Keep", no="Leave out", later="Cancel", suggest=False
        )
        if answer is None:  # The user has pressed Cancel.
            return None
        document.keeps |= dict.fromkeys(keys, answer)
    keep = document.keeps[keys[0]]
    if not keep:
        scene = without_unused_data(scene)
    return scene.but(keeps_unused=keep)
