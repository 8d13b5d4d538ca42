import numpy as np
import pytest

from knngui.files.tables.layout.cells import pasted_cells
from knngui.files.tables.roles.choice import choose
from knngui.files.tables.roles.plane import choose_plane, is_obvious
from knngui.table.errors import FileError


def table(header, form, n=40):
    """`u` and `v` are measurements, `c` is a class's name and `d` its number, `e` another class."""
    noise = np.random.default_rng(0).normal(size=(n, 2)).round(2) + 8 * (np.arange(n) % 2)[:, None]
    rows = [
        form.format(i=i, u=u, v=v, c=["fig", "yam"][i % 2], d=i % 2, e=i % 3, code=i * 7919 + 10**6)
        for i, (u, v) in enumerate(noise)
    ]
    return pasted_cells("\n".join([header, *rows])).table


def plane(found, *columns, **named):
    choice = choose_plane(found, *columns, **named)
    return (*choice.features, choice.label)


@pytest.mark.parametrize(
    ("header", "form", "columns", "obvious"),
    [
        ("a,b,c", "{u},{v},{c}", (0, 1, 2), True),
        ("", "{d},{u},{v}", (1, 2, 0), True),
        ("z,y,x", "{c},{u},{v}", (2, 1, 0), True),
        ("y,x1,x2", "{d},{e},{v}", (1, 2, 0), False),
        ("x,y,label", "{i},{v},{d}", (0, 1, 2), True),
        ("", "{i},{v},{c}", (0, 1, 2), False),
        ("a,b,c,", "{u},{v},{c},", (0, 1, 2), True),
        ("User ID,a,b,bought", "{code},{u},{v},{d}", (1, 2, 3), False),
        ("a,customerId,b,c", "{u},{code},{v},{c}", (0, 2, 3), False),
        ("", "{code},{u},{v},{d}", (1, 2, 3), False),
        ("species,a,b,sex,year", "{c},{u},{v},s{e},200{e}", (1, 2, 0), False),
        ("label,name,a,b", "{d},{c},{u},{v}", (2, 3, 1), False),
        ("a,b,c,remark", "{u},{v},{c},fine", (0, 1, 2), False),
        ("", "{e},0,{u},{v},{c}", (2, 3, 4), False),
        ("name,a,b,c", "n{i},{u},{v},{d}", (1, 2, 3), False),
    ],
)
def test_the_suggestion(header, form, columns, obvious):
    found = table(header, form)
    assert plane(found) == columns
    assert is_obvious(found, choose_plane(found)) == obvious


def test_a_long_table_of_alternating_classes():
    assert plane(table("c,a,b,same", "{c},{u},{v},s", n=6_000)) == (1, 2, 0)


@pytest.mark.parametrize(
    ("asked", "columns"),
    [
        ({"x": "petal_width", "y": "2"}, (2, 1, 3)),
        ({"y": " SEPAL LENGTH"}, (2, 0, 3)),
        ({"label": "2"}, (0, 2, 1)),
    ],
)
def test_columns_by_name_or_number_and_the_rest_suggested(asked, columns):
    found = table("Sepal length,Rings,Petal.Width,Kind", "{u},{e},{v},{c}")
    assert plane(found, **asked) == columns


def test_numbers_are_names_unless_only_positions_make_sense():
    found = table("0,1,2", "{u},{v},{c}")
    assert plane(found, "1", "2", "3") == plane(found, "0", "1", "2")
    assert choose(found, label="2").label == 2
    assert choose(found, label="1").label == 1


@pytest.mark.parametrize(
    ("asked", "cause"), [("d", 'no column "d".*"a".*1 to 4'), ("5", "no column"), ("a", "1 and 2")]
)
def test_a_column_that_cannot_be_found(asked, cause):
    with pytest.raises(FileError, match=cause):
        plane(table("a,a,b,c", "{u},{v},{u},{c}"), x=asked)


@pytest.mark.parametrize(
    ("header", "form", "features", "label", "others"),
    [
        ("Client ID,Gender,a,b,Bought", "{code},s{e},{u},{v},{d}", "Gender a b", "Bought", ""),
        ("row.names,a,b,ill", "{code},{u},{v},{d}", "a b", "ill", ""),
        ("Sample code number,a,class", "{code},{u},{d}", "a", "class", ""),
        ("survived,Ticket,a,b,port", "{d},{code},{u},{v},p{e}", "a b port", "survived", ""),
        ("Patient,a,b,c", "{i},{u},{v},{c}", "a b", "c", ""),
        ("x1,x2,x3,c", "{i},{u},{v},{c}", "x2 x3", "c", ""),
        ("shop,a,b,fruit", "s{e},{u},{v},{c}", "shop a b", "fruit", "shop"),
        ("a,flag,b,c,d,cost", "{u},{d},{v},{u},{v},{u}", "a flag b c d", "cost", ""),
        ("sky,wind,play", "s{e},w{d},{c}", "sky", "play", "sky"),
        ("a,b,cost,Remarks", "{u},{v},{u},fine", "a b Remarks", "cost", ""),
        ("survived,a,class,alive", "{d},{u},k{e},{c}", "a class", "survived", "class"),
        ("painType,a,b,ill", "t{e},{u},{v},{d}", "painType a b", "ill", "painType"),
        ("Day,sky,play", "{i},s{e},{c}", "Day sky", "play", "sky"),
        ("price,a,b", "{u},{v},{u}", "a b", "price", ""),
        ("kind_label,kind,a,b", "{d},{c},{u},{v}", "a b", "kind", ""),
    ],
)
def test_the_suggestion_for_a_whole_table(header, form, features, label, others):
    found = table(header, form)
    choice = choose(found)
    assert [found.titles[at] for at in choice.features] == features.split()
    assert found.titles[choice.label] == label
    assert [found.titles[at] for at in choice.candidates] == others.split()


@pytest.mark.parametrize(("gaps", "features"), [(1_000, (0, 1)), (1_001, (1,))])
def test_a_column_may_be_empty_in_exactly_half_of_the_rows(gaps, features):
    places = np.random.default_rng(0).permutation(2_000)
    rows = [f"{'' if place < gaps else place / 7},{place / 3},c{place % 2}" for place in places]
    assert choose(pasted_cells("\n".join(["a,b,label", *rows])).table).features == features


def test_the_axes_are_the_pair_that_parts_the_classes():
    random = np.random.default_rng(0)
    values = random.normal(size=(200, 6)).round(3)
    values[:, :2] = 0  # As the border of an image is.
    sides = (values[:, 3] > 0) != (values[:, 5] > 0)
    rows = [",".join(map(str, [*row, side])) for row, side in zip(values, sides, strict=True)]
    found = pasted_cells("\n".join(rows)).table
    assert plane(found) == (3, 5, 6)
    assert plane(found, y="4") == (5, 3, 6)
    assert plane(found, features=["3", "5"]) == (2, 4, 6)
