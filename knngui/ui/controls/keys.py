"""The names of keys and shortcuts, as the user sees them on this system."""

import re

from PySide6.QtGui import QKeySequence

_ON_THE_KEY = {"PgDown": "Page Down", "PgUp": "Page Up", "Return": "Enter"}


def key_name(keys: str | QKeySequence) -> str:
    """Return a shortcut as this system writes it: "Ctrl+Shift+Z" is ⇧⌘Z on a Mac.

    A modifier is a key that is held down, such as Ctrl or Shift. To name modifiers alone, end
    `keys` with a plus, as in `key_name("Ctrl+") + "drag"`.
    """
    if isinstance(keys, str) and re.fullmatch(r"(\w+\+)+", keys):
        # Qt cannot name modifiers alone, so a letter is added and then cut off again.
        return key_name(keys + "A").removesuffix("A")
    text = QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
    # The last word is the key itself. Qt's name for it may not be the one printed on the keyboard.
    return re.sub(r"\w+$", lambda match: _ON_THE_KEY.get(match.group(), match.group()), text)
