"""Reads a small table the way the window and the commands do."""

from knngui.files.destinations import Destination, Request
from knngui.files.opening import open_file
from knngui.files.tables.options import Options


def written(folder, content, name="t.csv"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(folder, content, name="t.csv", **options):
    """As the playground does."""
    return open_file(written(folder, content, name), options=Options(**options)).reading


def read_whole(folder, content, name="t.csv", features=(), label=None, skip_gaps=False, **options):
    """As `report` does."""
    request = Request((Destination.REAL_DATA,), label=label, features=features, skip_gaps=skip_gaps)
    return open_file(written(folder, content, name), request, Options(**options)).reading


def rows_of(reading):
    """Each row's features, with a word for its code, and last its label."""
    task = reading.task
    return [
        (
            *(task.word(at, value) or value for at, value in enumerate(point)),
            task.target_name(target),
        )
        for point, target in zip(task.points.tolist(), task.targets.tolist(), strict=True)
    ]


def titles(reading):
    return (*reading.task.names.columns, reading.task.names.label)


def notes(reading):
    return " ".join(note.text for note in reading.notes)
