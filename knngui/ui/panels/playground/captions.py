"""The caption under the playground, which says in words what the picture shows.

The *rule* is k, the weights (`power` is 0 for equal votes) and the exponent p of the distance. The
*probe* is the place whose vote is shown, and its *working* is the record of that vote. A point is
*left out* when it is the query and may not vote, and a *fold* is a group that is left out together.
`page.hint` gives a text in the window, and nothing in an export.
"""

from knngui.model.knn.scaling import dominant_axis
from knngui.scene.classes import in_a_sentence
from knngui.scene.knn import metric_name
from knngui.scene.playground import Playground, why_optimistic
from knngui.table.errors import some
from knngui.text.ties import RESTS_ON_A_TIE
from knngui.ui.jobs.pacing import SLOW
from knngui.ui.panels.common.metric import WEIGHT_TEXTS, k_remark, weights_remark
from knngui.ui.panels.common.probe import Probe
from knngui.ui.panels.common.votes import vote_sentence
from knngui.ui.panels.playground.overlays import MOST_CELLS, is_numbered
from knngui.ui.plot.page import Page
from knngui.ui.theme.numbers import counted, number, percent
from knngui.workers.errors import ErrorsAtK

_HOW = {
    "point": "Click to add a point, drag to move one, right-click to delete.",
    "spray": "Drag to spray points of the chosen class.",
    "erase": "Drag over points to erase them.",
    "relabel": "Click or drag over points to give them the chosen class.",
    "pan": "Drag to move the view; the wheel zooms.",
    "query": "Click or drag to move the query.",
}
"""How to use each mouse tool."""
_CLICK_ONE = "Click a point to leave it out and see its own vote."
_MOST_NAMED = 8
"""Up to this many wrong points are named by their numbers."""


def alone(page: Page, playground: Playground, probe: Probe | None, errors: ErrorsAtK | None) -> str:
    """Return the caption for one plane.

    It gives the probe's vote, or else the rule. Then it explains whatever would puzzle a viewer, or
    says what to do.
    """
    if len(playground.points) == 0:
        return "There are no points yet, so there is nothing to vote."
    remark = _remark(page, playground, most=2 if probe is None else 1)
    if probe is not None:
        return _at_probe(page, playground, probe, remark)
    if playground.layers.mistakes and errors is not None and page.shows("mistakes"):
        return f"{_mistakes(playground, errors)} {remark or page.hint(_CLICK_ONE)}"
    if playground.layers.voronoi and page.shows("voronoi"):
        return _cells(playground)
    if remark and _units_matter(playground):
        return remark  # The warning about units leaves no room for the rule.
    k = min(playground.rule.k, len(playground.points))
    whose = (
        "class of its nearest point" if k == 1 else f"most common class of its {k} nearest points"
    )
    distance = f"{metric_name(playground.rule.p)} distance"
    rule = f"Each place gets the {whose}, by {distance}."
    if k > 1 and playground.rule.power:
        weight = WEIGHT_TEXTS[playground.rule.weights]
        rule = (
            f"Each of the {k} nearest points votes with weight {weight}, where d is its {distance}."
        )
    return f"{rule} {remark or weights_remark(playground.rule) or page.hint(_HOW[playground.tool])}"


def _at_probe(page: Page, playground: Playground, probe: Probe, remark: str) -> str:
    """Return the caption that gives the probe's vote, and for a left-out point if it is right."""
    working = probe.working
    row = probe.working.left_out
    vote = vote_sentence(working, playground.classes)
    # The vote is not tied, but picking other equally near points could change the answer.
    if working.rests_on_tie and not working.tied:
        remark = RESTS_ON_A_TIE
    # No point is left out, or the result is an earlier one whose point is gone.
    if row is None or row >= len(playground.points):
        invitation = page.hint(_CLICK_ONE) if playground.layers.mistakes else ""
        return f"{vote}. {page.hint(_on_a_point(playground)) or remark or invitation}"
    label = playground.points.labels[row]
    who = f"Point {row + 1:,} is left out"
    if playground.folds_in_use:
        who += " with its fold"
    true_class = in_a_sentence(playground.classes[label].name)
    verdict = "which is right" if label == working.answer else f"but it is {true_class}: a mistake"
    back = page.hint("Click it again to put it back.") if playground.left_out else ""
    return f"{who}. {vote}, {verdict}. {back}"


def _on_a_point(playground: Playground) -> str:
    """Return a warning if the query is fixed exactly on a point, or else "".

    Such a query is easily mistaken for leaving that point out.
    """
    if playground.probe is None or len(playground.points) < 2:
        return ""
    under = (playground.points.xy == playground.probe).all(axis=1)
    if not under.any():
        return ""
    # `argmax` finds the first True. The user counts the points from 1.
    point = f"point {under.argmax() + 1}"
    how = "click it" if playground.tool == "point" else f"type “{point}”"
    return f"The query is on {point}, which votes for itself: {how} to leave it out."


def _mistakes(playground: Playground, errors: ErrorsAtK) -> str:
    """Return a sentence on which points get the wrong class when they are left out."""
    wrong = errors.wrong.nonzero()[0] + 1
    folds = playground.folds_in_use
    when = f"When each of {folds} folds is left out" if folds else "When each point is left out"
    who = counted(len(wrong), "point") if len(wrong) else "no point"
    is_plural = len(wrong) > 1
    if 0 < len(wrong) <= _MOST_NAMED and is_numbered(playground):
        numbers = some([f"{point:,}" for point in wrong])
        who = f"points {numbers}" if is_plural else f"point {numbers}"
    verb = "get" if is_plural else "gets"
    return f"{when} in turn, {who} {verb} the wrong class."


def _cells(playground: Playground) -> str:
    """Return the caption on the Voronoi cells. A point's cell holds the places nearest to it."""
    if len(playground.points) > MOST_CELLS:
        return f"Voronoi cells are drawn for up to {MOST_CELLS:,} points."
    distance = f"{metric_name(playground.rule.p)} distance"
    cells = f"Each cell holds the places that are nearest to one point, by {distance}."
    if playground.rule.k > 1:
        return f"{cells} Set k = 1, and the boundary runs along their edges."
    return f"{cells} The 1-NN boundary runs where cells of different classes meet."


def compared(
    page: Page, playground: Playground, share: float | None, probes: tuple[Probe | None, ...]
) -> str:
    """Return the caption for Compare: each side's vote at the probe, or how much they disagree.

    This also puts the `share` of the area on which they disagree in the headline.
    """
    if len(playground.points) == 0:
        return alone(page, playground, None, None)
    page.headline("disagreement", "They disagree on", None if share is None else percent(share))
    remark = _remark(page, playground)
    live, pinned = probes
    if live and pinned:
        left_vote = vote_sentence(live.working, playground.classes)
        right_vote = vote_sentence(pinned.working, playground.classes)
        return f"Left: {left_vote}.\nRight: {right_vote}."
    if playground.rival == playground.rule:  # The rival is the fixed rule of the right side.
        invitation = page.hint(" Change k, p or the weights, and the left one follows.")
        return f"Both sides are the same so far.{invitation} {remark}"
    shown = page.figures["disagreement"]
    return f"The two disagree on {shown} of the area in view, which is striped. {remark}"


def _units_matter(playground: Playground) -> bool:
    """Tell whether one axis spreads so much more than the other that it needs a warning.

    The picture is then `lopsided`: stretched to fit, with no scaling of the axes. There is no
    warning if the user has already multiplied an axis by a factor. Nor is there one for p below 1.
    As p comes close to 0, the product of the coordinates' differences decides who is nearest, and a
    change of unit multiplies all those products alike.
    """
    return playground.lopsided and playground.rule.p >= 1 and playground.factors == (1, 1)


def _remark(page: Page, playground: Playground, most: int = 2) -> str:
    """Return at most `most` remarks on what may puzzle a viewer, the most important first."""
    points = playground.points
    classes = points.class_count
    remarks = [k_remark(playground.rule, len(points), classes)]
    # This warns if the two axes were picked from a wider table, to suit these points.
    remarks.append(why_optimistic(playground.picked_from))
    if classes == 1:
        remarks.append("One class wins everywhere: choose another, and add a point of it.")
    is_scaled = playground.scale is not None  # The axes are standardised, or run from 0 to 1.
    if _units_matter(playground):
        if dominant := page.ask("spread", dominant_axis, points.xy, pace=SLOW):
            axis, ratio = dominant
            remarks.append(
                f"{playground.axes[axis]} spreads {number(ratio, 2)} times more than the other"
                " axis, so it decides nearly everything."
                " “Standardise axes”, under Units, gives both a say."
            )
    elif playground.factors != (1, 1) and is_scaled:
        remarks.append("The axes are scaled afterwards, so their factors make no difference.")
    elif playground.units and not is_scaled:  # `units` puts the user's factors into words.
        remarks.append(f"Distance is measured with {playground.units}.")
    elif playground.on_a_line:
        if playground.rule.p != 2:
            remarks.append("On a line, every p gives the same neighbours.")
    elif playground.rule.p == 0:
        remarks.append(
            "Most points differ in both coordinates, so the smaller product of the gaps is nearer."
        )
    elif playground.rule.p < 1:
        remarks.append("Below p = 1 a detour can be shorter: the triangle inequality fails.")
    return " ".join([remark for remark in remarks if remark][:most])
