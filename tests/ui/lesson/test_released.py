"""Three steps of the first release's built-in lesson, as it saved them, still play."""

from pathlib import Path

from knngui.ui.plot.marks import Areas

SAVED = Path(__file__).parents[2] / "files" / "formats" / "version-1-lesson.knn"


def test_a_lesson_of_format_1_plays(user):
    def words():
        user.settle()
        return user.find("Step text").text().replace("\xa0", " ")

    user.window.open(SAVED)
    user.keys("PgDown")
    assert words().startswith("Its 3 nearest points will vote.")
    assert not any(isinstance(mark, Areas) for mark in user.page.plots[0].marks)
    user.keys("PgDown")
    assert "With k = 3, the answer here is Blue." in words()
    user.keys("PgDown")
    assert not user.find_all("p slider")
    user.keys("PgDown")
    user.window.playback.advance(60)
    assert words().endswith("At p = ∞ the answer is Green.")
    assert user.find_all("p slider")
    user.keys("PgDown", "PgDown")
    assert words().startswith("At d = 100 its edge is 0.955")
