import pytest


def titles(user):
    return " ".join(plot.title for plot in user.page.plots)


@pytest.mark.parametrize(
    ("view", "invitation"),
    [("playground", "Click to set k"), ("data.neighbours", "draw over it")],
)
def test_titles_invite_no_click_while_presenting(user, view, invitation):
    user.arrange(view=view, playground__layers__curve=True)
    assert invitation in titles(user)
    user.keys("F5")
    assert invitation not in titles(user)
    user.keys("Esc")
    assert invitation in titles(user)
