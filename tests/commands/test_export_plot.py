from pathlib import Path

from knngui.files.scenes import write_scene
from knngui.scene.scene import Scene


def test_one_plot_is_written_as_a_drawing_or_as_its_curves(qapp, command):
    command("export --plot loss_chart -o a.svg")
    drawing = Path("a.svg").read_text(encoding="utf-8")
    assert ">leave-one-out<" in drawing
    assert ">Blue<" not in drawing
    command("export --plot loss_chart -o a.csv")
    _, *rows = Path("a.csv").read_text(encoding="utf-8").splitlines()
    assert {row.split(",")[1] for row in rows} == {"training", "leave-one-out"}


def test_a_scene_with_an_unknown_view_is_not_drawn_as_another(qapp, command):
    write_scene(Path("a.knn"), Scene(view="bayes.twise"))
    assert "Did you mean “bayes.twice”?" in command("export a.knn -o a.png", status=1)
    assert not Path("a.png").exists()
    command("export a.knn --view bayes.twice -o a.png")
