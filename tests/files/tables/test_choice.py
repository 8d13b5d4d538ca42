import numpy as np
import pytest

from knngui.files.errors import FileError
from knngui.files.tables.choice import choose, is_obvious
from knngui.files.tables.table import pasted_table


def table(header, form, n=40):
    """`u` and `v` are measurements, `c` is a class's name and `d` its number, `e` another class."""
    noise = np.random.default_rng(0).normal(size=(n, 2)).round(2)
    rows = [
        form.format(i=i, u=u, v=v, c=["fig", "yam"][i % 2], d=i % 2, e=i % 3, code=i * 7919 + 10**6)
        for i, (u, v) in enumerate(noise)
    ]
    return pasted_table("\n".join([header, *rows]))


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
        ("", "{d},0,{u},{v},{c}", (2, 3, 4), False),
        ("name,a,b,c", "n{i},{u},{v},{d}", (1, 2, 3), False),
    ],
)
def test_the_suggestion(header, form, columns, obvious):
    found = table(header, form)
    assert choose(found).columns == columns
    assert is_obvious(found, choose(found)) == obvious


def test_a_long_table_of_alternating_classes():
    assert choose(table("a,b,c,d", "{u},{v},{c},{d}1", n=6_000), label="c").columns == (0, 1, 2)
    assert choose(table("c,a,b,same", "{c},{u},{v},s", n=6_000)).columns == (1, 2, 0)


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
    assert choose(found, **asked).columns == columns


def test_numbers_are_positions_unless_only_names_make_sense():
    found = table("0,1,2", "{u},{v},{c}")
    assert choose(found, "1", "2", "3") == choose(found, "0", "1", "2")


@pytest.mark.parametrize(
    ("asked", "cause"), [("d", 'no column "d".*"a".*1 to 4'), ("5", "no column"), ("a", "1 and 2")]
)
def test_a_column_that_cannot_be_found(asked, cause):
    with pytest.raises(FileError, match=cause):
        choose(table("a,a,b,c", "{u},{v},{u},{c}"), x=asked)
