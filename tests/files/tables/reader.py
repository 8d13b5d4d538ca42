"""Reads a small table the way the commands do."""

from knngui.files.opening import open_file


def read(folder, content, name="t.csv", **columns):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return open_file(path, **columns).reading


def rows_of(reading):
    labels = [reading.names[label] for label in reading.points.labels]
    return [(*xy, label) for xy, label in zip(reading.points.xy.tolist(), labels, strict=True)]
