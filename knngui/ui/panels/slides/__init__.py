"""Pictures that only lessons show. The panel has no tab."""

from knngui.ui.panels.slides import balls, code, cost, side_by_side, summary, title, vote

VIEWS = (
    title.VIEW,
    vote.VIEW,
    code.VIEW,
    cost.VIEW,
    side_by_side.K_VIEW,
    balls.VIEW,
    side_by_side.P_VIEW,
    summary.VIEW,
)
