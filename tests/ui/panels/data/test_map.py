"""The map of the rows in the view Neighbours."""

from knngui.ui.plot.marks import Text


def test_the_query_stays_on_the_map_after_a_change_that_gives_the_same_rows(user):
    user.window.show_view("data.neighbours")
    user.choose("Data", "Iris")
    user.settle()
    user.arrange(data__roles=user.scene.data.roles_in_use.but(skip_gaps=True))
    user.arrange(data=user.scene.data.asking(7))
    (row_map,) = (plot for plot in user.page.plots if plot.id == "map")
    assert "query" in [mark.text for mark in row_map.marks if isinstance(mark, Text)]
