"""Reads a small table the way the window and the commands do."""

from knngui.files.opening import open_file
from knngui.files.tables.choice import choose
from knngui.files.tables.layout.cells import read_cells
from knngui.files.tables.options import Options
from knngui.files.tables.reading import read_dataset


def written(folder, content, name="t.csv"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(folder, content, name="t.csv", **options):
    """As the playground does."""
    return open_file(written(folder, content, name), options=Options(**options)).reading


def read_whole(folder, content, name="t.csv", features=(), label=None, **options):
    """As `report` does."""
    table = read_cells(written(folder, content, name), Options(**options))
    return read_dataset(table, choose(table, features, label))


def rows_of(reading):
    data = reading.dataset
    labels = data.target.tolist() if data.regression else [data.classes[y] for y in data.target]
    return [(*x, label) for x, label in zip(data.features.tolist(), labels, strict=True)]


def titles(reading):
    return (*reading.dataset.names, reading.dataset.label)


def notes(reading):
    return " ".join(note.text for note in reading.notes)
