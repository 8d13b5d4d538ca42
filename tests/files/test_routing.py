"""Where a table goes, which columns it takes, and whether the user is asked."""

import pytest

from knngui.files.destinations import Destination, Request, places_for
from knngui.files.routing import columns_for_label, route_table
from knngui.files.tables.layout.cells import pasted_cells
from knngui.scene.scene import Scene
from knngui.table.errors import FileError, NotForPlayground

POINTS = "x,y,label\n1.5,2.5,a\n3.5,0.5,b\n"
PAIRS = "hours,mark\n1,2.5\n2,4.5\n4,5.5\n"
ONE_COLUMN = "size\n1.5\n2.5\n3.5\n"


def wide(classes):
    rows = (f"{i % 7}.5,{i % 5}.25,{i * i % 11}.75,k{i % classes}\n" for i in range(120))
    return "a,b,c,class\n" + "".join(rows)


def routed(text, view="playground", **columns):
    return route_table(pasted_cells(text), Request(places_for(Scene(view)), **columns))


@pytest.mark.parametrize(
    ("text", "view", "place", "features", "asks"),
    [
        (POINTS, "playground", Destination.PLAYGROUND, 2, False),
        (POINTS, "loss.regression", Destination.PLAYGROUND, 2, False),
        (POINTS, "data.errors", Destination.REAL_DATA, 2, False),
        (PAIRS, "loss.regression", Destination.PAIRS, 1, False),
        (wide(2), "playground", Destination.PLAYGROUND, 2, True),
        (wide(2), "data.errors", Destination.REAL_DATA, 3, False),
        (wide(12), "playground", Destination.REAL_DATA, 3, False),
        (wide(12), "loss.regression", Destination.REAL_DATA, 3, False),
    ],
    ids=range(8),
)
def test_a_table_goes_to_the_first_place_that_takes_it(text, view, place, features, asks):
    route = routed(text, view)
    assert (route.place, route.should_ask) == (place, asks)
    assert len(route.reading.task.names.columns) == features


def test_a_table_goes_only_where_the_request_allows():
    route = route_table(pasted_cells(wide(12)), Request((Destination.PLAYGROUND,)))
    assert (route.place, route.reading) == (Destination.PLAYGROUND, None)
    with pytest.raises(NotForPlayground, match="12 different values"):
        route.reading_or_raise()


def test_a_wrong_column_is_an_error_and_no_reason_to_go_elsewhere():
    route = routed(POINTS, x="z")
    assert (route.place, route.should_ask) == (Destination.PLAYGROUND, True)
    assert "no column" in str(route.outcome)


def test_nobody_is_asked_if_there_are_no_other_columns_to_choose():
    route = routed(ONE_COLUMN)
    assert isinstance(route.outcome, FileError)
    assert not route.should_ask


def test_named_columns_are_not_taken_as_pairs():
    assert routed(PAIRS, "loss.regression", label="hours").place is not Destination.PAIRS


def test_chosen_columns_are_not_asked_about_again():
    table = pasted_cells(wide(2))
    choice = columns_for_label(Destination.PLAYGROUND, table, 3)
    route = route_table(table, Request(roles=choice))
    assert (route.reading.roles.features, route.should_ask) == (choice.features, False)


def test_an_axis_picked_by_the_classes_makes_the_error_optimistic_in_real_data_too():
    route = routed(wide(2), "data.errors", x="a")
    assert (route.place, len(route.roles.features)) == (Destination.REAL_DATA, 2)
    assert "optimistic" in " ".join(route.reading.remarks())
