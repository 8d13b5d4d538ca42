"""The built-in lesson names and states what the lecture does, within one lecture's time."""

import re

import pytest

from knngui.scene.built_in import LESSON
from knngui.scene.markup import runs_in
from knngui.ui.lesson.stage import printed_stages
from knngui.ui.plot.marks.formula import typeset

MAIN_PATH = [step for step in LESSON if not step.extra]


def runs_of(step):
    lines = f"{step.scene.slides.text}\n{step.question}\n{step.text}".splitlines()
    return [run for line in lines for run in runs_in(line)]


def names_in(steps):
    """The words that the steps put in bold, and in no colour."""
    return {run.text for step in steps for run in runs_of(step) if run.bold and not run.colour}


def formulas_in(steps):
    return [run.text for step in steps for run in runs_of(step) if run.kind == "formula"]


def test_the_main_path_has_at_most_24_steps():
    assert len(MAIN_PATH) <= 24 < len(LESSON)


def test_each_idea_is_given_its_name_in_bold():
    assert names_in(MAIN_PATH) >= {
        *("hypothesis", "regression", "no free lunch", "mode", "Euclidean", "Manhattan"),
        *("Minkowski", "loss", "0-1 loss", "risk", "overfitting", "validation set", "test set"),
        *("Bayes error", "Cover and Hart", "curse of dimensionality"),
    }
    assert names_in(LESSON) >= {"bias", "variance", "cross-validation", "Voronoi cell"}


@pytest.mark.parametrize(
    "statement",
    [
        r"\text{mode}",
        "S_x",
        r"\mathbb{E}_{(x, y) \sim P}",
        r"\arg\max_y P(y|x)",
        r"1 - \max_y P(y|x)",
        r"k \to \infty",
        r"k/n \to 0",
        r"\ell^d = k/n",
    ],
)
def test_the_main_path_states_the_lecture_s_formulas(statement):
    assert any(statement in formula for formula in formulas_in(MAIN_PATH))


def test_every_formula_can_be_typeset(qapp):
    for formula in formulas_in(LESSON):
        assert typeset(formula, "#000000"), formula


def test_the_assumption_comes_before_the_rule_and_an_error_is_defined_before_it_is_used():
    def first_with(pattern):
        found = (any(re.search(pattern, run.text) for run in runs_of(step)) for step in LESSON)
        return list(found).index(True)

    assert first_with("assumes") < first_with("vote")
    assert "error" in names_in([LESSON[first_with(r"\berr(s|or)?\b")]])


def test_no_printed_step_invites_a_click():
    for step in LESSON:
        for stage in printed_stages(step):
            assert not re.search(r"\b(Click|Drag|Press|Draw)\b", stage.words), step.title
