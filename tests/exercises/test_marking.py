"""Typed answers against the text of a figure."""

import pytest

from knngui.exercises import choices, exercise, mark, step_of
from knngui.scene.scene import Slip

CASES = [
    ("33.33%", ["1/3", " 1 / 3 ", "0.33", ".333", "0,33", "33%", "33.3 %"], ["0.3", "0.34", "33"]),
    ("0.67", ["2/3", "0.6667", "0.67", "67%"], ["0.7", "0.68", "3/2"]),
    ("5.667", ["17/3", "5.67", "5.66", "5.7", "5,667"], ["6", "5.8", "5.68", "−5.667"]),
    ("2.5", ["5/2", "2.50"], ["2.54", "2", "3"]),
    ("6.25%", ["1/16", "0.06", "0.063", "6%"], ["0.1", "0.07", "0"]),
    ("4", ["4", "4.0", "8/2"], ["4.04", "3.9"]),
    ("0", ["0", "0%"], ["0.01"]),
    ("−1.25", ["-1.25", "-5/4", "−1.3"], ["1.25"]),
    ("1,280", ["1280", "1,280", "1 280"], ["1300", "1281", "1.28"]),
    ("1.5×10⁻⁵", ["1.5e-5", "0.000015", "1.5 x 10^-5"], ["0", "1.5", "1.6e-5"]),
    ("16.2 ± 0.4%", ["16.2%", "0.16"], ["0.4%", "16.2"]),
    ("3 of 7", ["3", "3 of 7", "3 out of 7", "3/7", "0.43", "43%"], ["4", "0", "3/6", "0.4"]),
    ("0 of 7", ["0", "0/7"], ["7"]),
    ("Blue", ["blue", " BLUE "], ["Orange", "1"]),
]


@pytest.mark.parametrize(("figure", "right", "wrong"), CASES)
def test_sensible_rounding_is_right_and_nothing_else_is(figure, right, wrong):
    assert [typed for typed in right + wrong if mark(typed, figure).is_right] == right


def test_a_wrong_answer_gets_the_sentence_of_its_slip():
    slips = [Slip("0.1666666667", "No priors."), Slip("0.875", "The accuracy.")]
    assert mark("17%", "12.50%", slips) == (False, "No priors.")
    assert mark("7/8", "12.50%", slips) == (False, "The accuracy.")
    assert mark("0.3", "12.50%", slips) == (False, "")


@pytest.mark.parametrize("typed", ["", " ", "half", "1/0", "1/2/3", "nan", "1e999", "3 cm"])
@pytest.mark.parametrize("figure", ["0.5", "3 of 7"])
def test_what_is_no_number_is_refused(typed, figure):
    with pytest.raises(ValueError, match=r"Give an answer|is not a number"):
        mark(typed, figure)


def test_only_a_question_about_a_class_offers_classes():
    assert choices(step_of(exercise("metric", 0)))[:2] == ("A", "B")
    assert choices(step_of(exercise("regression", 0))) == ()
    assert choices(step_of(exercise("leave-one-out", 0))) == ()
