"""Real data lists every row of a small table, and copies its working."""

from PySide6.QtWidgets import QApplication

from knngui.scene.data import OWN, DataSettings
from knngui.table.table import table_of
from knngui.ui.plot.marks import CardTable


def copied(user, form):
    user.settle()
    user.press(f"Copy the working as {form}")
    return QApplication.clipboard().text()


def listed(user):
    card = next(plot for plot in user.page.plots if plot.id == "neighbours_card")
    return next(mark for mark in card.marks if isinstance(mark, CardTable))


def test_a_small_table_is_listed_and_copied_whole(user):
    iris = DataSettings("iris").setup.task.with_rows(slice(9, None, 10))
    names = iris.names
    own = table_of(
        "few", iris.points, iris.targets, names.columns, "kind", names.classes, iris.lines
    )
    user.arrange(view="data.neighbours", data=user.scene.data.with_source(OWN, own))
    user.type("k", "3")
    user.type("Query", "5, 3, 1.5, 0.2")
    table = listed(user)
    assert sorted(int(row[0]) for row in table.rows) == own.lines.tolist()
    assert table.strong == [0, 1, 2]
    lines = copied(user, "text").splitlines()
    assert lines[0].startswith("Query (5, 3, 1.5, 0.2): k = 3")
    assert [line.split()[0] for line in lines[-17:-2]] == [row[0] for row in table.rows]
    assert lines[-1] == f"Answer: {user.page.figures['answer']}"
    assert r"\begin{tabular}" in copied(user, "LaTeX")


def test_a_large_table_copies_its_voters(user):
    user.arrange(view="data.neighbours", data__source="wine")
    lines, voters = copied(user, "text").splitlines(), listed(user).rows
    assert "left out" in lines[0]
    assert [line.split()[0] for line in lines[2:-2]] == [row[0] for row in voters]
