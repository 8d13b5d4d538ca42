"""The pictures of the worked example, of data from a notebook, and of the contributors' view."""

import re
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from knngui.notebook import open_data
from knngui.ui.panels import curse
from scripts.pictures.camera import take
from tests.ui.panels.student import write
from tests.ui.user import User

CONTRIBUTING = Path(__file__).parents[2] / "docs" / "contributing.md"


def worked_example(user: User) -> None:
    """The five points and the query of docs/mathematics.md."""
    user.press("Type your own")
    write(user, "3, 3, A", "5, 4, B", "4, 1, B", "2, 4, A", "1, 1, A")
    user.type("k", "3")
    user.type("Query", "4, 3")


def notebook(user: User) -> None:
    """The window that `knngui.show` opens on the first example of docs/model.md."""
    random = np.random.default_rng(0)
    cats = random.normal([0, 0], size=(40, 2))
    dogs = random.normal([2, 2], size=(40, 2))
    labels = ["cat"] * 40 + ["dog"] * 40
    user.window.documents.begin_with(open_data(np.vstack([cats, dogs]), labels))


def new_view(user: User) -> None:
    """The view that docs/contributing.md adds, after a click at k = 20."""
    user.keys("Ctrl+3")
    user.settle()
    user.press("Reach")
    user.settle()
    user.click((20, 0.5))


def _example_view() -> Any:
    """Run the example in docs/contributing.md, and return the view that it defines."""
    page = CONTRIBUTING.read_text(encoding="utf-8")
    (program,) = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    names: dict[str, Any] = {}
    exec(program, names)
    return names["VIEW"]


if __name__ == "__main__":
    take(worked_example, notebook)
    with patch.object(curse, "VIEWS", (*curse.VIEWS, _example_view())):
        take(new_view)
