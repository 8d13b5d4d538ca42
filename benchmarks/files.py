"""Tables beside pandas, scenes, refusals, and a drag while work is saved in the background.

Run under a display, such as `xvfb-run -s "-screen 0 1920x1080x24"`.
"""

import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import pandas

from benchmarks.driving import drag_rate, open_window
from benchmarks.timing import best_time, heading, row
from knngui.files.errors import FileError
from knngui.files.opening import open_file
from knngui.files.scenes import read_scene, write_scene
from knngui.scene.base import put
from knngui.scene.playground import with_data
from knngui.scene.points import Points
from knngui.scene.scene import Scene
from knngui.ui.documents.recovery import Recovery

FORMS = {
    "3 columns, all digits": {},
    "8 columns, quoted names": {"quoting": 2},
    "semicolons, decimal commas": {"sep": ";", "decimal": ","},
    "spaces, 5% missing": {"sep": " ", "na_rep": "NA"},
}
FRESH = """
import time
start = time.perf_counter()
{}
print(time.perf_counter() - start)
"""


def write_table(path: Path, form: str, n: int) -> None:
    random = np.random.default_rng(0)
    values = random.normal(size=(n, 7 if form.startswith("8") else 2)) * 10
    if "missing" in form:
        values[random.random(values.shape) < 0.05] = np.nan
    frame = pandas.DataFrame(values if "all digits" in form else values.round(4)).add_prefix("x")
    frame["label"] = random.choice(["setosa", "versicolor", "virginica"], n)
    frame.to_csv(path, index=False, **FORMS[form])


def fresh_time(code: str) -> float:
    """The best time of some code, its imports included, in a new interpreter."""
    command = [sys.executable, "-c", FRESH.format(code)]
    return min(float(subprocess.check_output(command)) for _ in range(5))


def tables(path: Path) -> None:
    heading(
        "100,000 rows",
        "knngui with imports (ms)",
        "pandas with imports (ms)",
        "ratio",
        "ratio without imports",
        "time ÷ time for 10,000 rows",
    )
    for form, dialect in FORMS.items():
        options = {name: dialect[name] for name in ("sep", "decimal") if name in dialect}
        write_table(path, form, 10_000)
        tenth = best_time(partial(open_file, path))
        write_table(path, form, 100_000)
        warm = best_time(partial(open_file, path))
        peer_warm = best_time(partial(pandas.read_csv, path, **options))
        ours = fresh_time(
            "import pathlib, knngui.files.opening as opening\n"
            f"opening.open_file(pathlib.Path({str(path)!r}))"
        )
        peer = fresh_time(f"import pandas\npandas.read_csv({str(path)!r}, **{options})")
        ratios = (ours / peer, warm / peer_warm, warm / tenth)
        row(form, f"{ours * 1e3:.0f}", f"{peer * 1e3:.0f}", *(f"{each:.1f}" for each in ratios))


def scenes(path: Path) -> None:
    heading("points in a scene", "save (ms)", "open (ms)", "size (MB)")
    random = np.random.default_rng(0)
    for n in (1_000, 100_000, 200_000):
        points = Points(random.normal(size=(n, 2)), random.integers(3, size=n))
        save = best_time(partial(write_scene, path, put(Scene(), "playground.points", points)))
        read = best_time(partial(read_scene, path))
        row(f"{n:,}", f"{save * 1e3:.1f}", f"{read * 1e3:.1f}", f"{path.stat().st_size / 1e6:.2f}")


def refusals(path: Path) -> None:
    def refuse() -> None:
        with suppress(FileError):
            open_file(path)
            raise SystemExit("A table past the limit was read.")

    heading("table past a limit", "time to refuse (ms)")
    for name, line, count in (
        ("60 MB", "1.5," * 249 + "abc\n", 60_000),
        ("200,001 rows in 48 MB", "1.5," * 59 + "abc\n", 200_001),
        ("8,000,000 rows in 48 MB", "1,2,a\n", 8_000_000),
    ):
        path.write_text(line * count)
        row(name, f"{best_time(refuse) * 1e3:.0f}")


def background_saving(folder: Path) -> None:
    heading("points", "background saving", "drag frames a second", "longest wait for input (ms)")
    user, random = open_window(), np.random.default_rng(0)
    for n in (200, 100_000):
        labels = np.arange(n) % 2
        points = Points(random.normal(size=(n, 2)) + 3 * labels[:, None], labels)
        user.arrange(playground=with_data(user.scene.playground, points))
        for saving in (False, True):
            recovery = Recovery(user.window, folder) if saving else None
            rates = [drag_rate(user, tuple(user.scene.playground.points.xy[0])) for _ in range(3)]
            if recovery:
                assert any(folder.glob("*/work.knn")), "nothing was saved"
                recovery.close(keep=False)
            frames, wait = np.median(rates, axis=0)
            row(f"{n:,}", "on" if saving else "off", f"{frames:.0f}", f"{wait:.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        tables(Path(folder, "table.csv"))
        scenes(Path(folder, "scene.knn"))
        refusals(Path(folder, "table.csv"))
        background_saving(Path(folder, "recovery"))
