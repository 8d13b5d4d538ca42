from pathlib import Path


def test_one_plot_is_written_as_a_drawing_or_as_its_curves(qapp, command):
    command("export --plot loss_chart -o a.svg")
    drawing = Path("a.svg").read_text(encoding="utf-8")
    assert ">leave-one-out<" in drawing
    assert ">Blue<" not in drawing
    command("export --plot loss_chart -o a.csv")
    _, *rows = Path("a.csv").read_text(encoding="utf-8").splitlines()
    assert {row.split(",")[1] for row in rows} == {"training", "leave-one-out"}
