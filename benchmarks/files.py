"""Tables beside pandas, scenes, refusals, and a drag while work is saved in the background.

Run on Linux under a display, such as `xvfb-run -s "-screen 0 1920x1080x24"`.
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
from benchmarks.timing import alternating, best_time, heading, row
from knngui.files.scenes import read_scene, write_scene
from knngui.files.tables.layout.cells import read_cells
from knngui.scene.base import put
from knngui.scene.playground import with_data
from knngui.scene.points import Points
from knngui.scene.scene import Scene
from knngui.table.cells import number
from knngui.table.errors import FileError
from knngui.ui.documents.recovery import Recovery

FORMS = {
    "100,000 × 3, 17 digits": (100_000, 2, {}),
    "100,000 × 8": (100_000, 7, {}),
    "100,000 × 8, quoted names": (100_000, 7, {"quoting": 2}),
    "100,000 × 8, semicolons and decimal commas": (100_000, 7, {"sep": ";", "decimal": ","}),
    "100,000 × 8, spaces, 5% missing": (100_000, 7, {"sep": " ", "na_rep": "NA"}),
    "10,000 × 100": (10_000, 99, {}),
    "60,000 × 785 pixels": (60_000, 784, {}),
}
FRESH = """
import re, time
start = time.perf_counter()
{}
seconds = time.perf_counter() - start
print(seconds, *re.findall(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read()))
"""
OURS = """
from pathlib import Path
from knngui.files.tables import reading
from knngui.files.tables.roles import choice
from knngui.files.tables.layout import cells
found = cells.read_cells(Path({path!r}))
reading.read(found, choice.choose(found.table)).task
"""
PEER = "import pandas\npandas.read_csv({path!r}, **{options})"


def write_table(path: Path, form: str) -> None:
    n, d, dialect = FORMS[form]
    random = np.random.default_rng(0)
    if "pixels" in form:  # As in MNIST, a fifth of them are inked. Its rows repeat, to save time.
        inked = random.integers(256, size=(1_000, d)) * (random.random((1_000, d)) < 0.2)
        rows = [",".join(map(str, [i % 10, *row])) + "\n" for i, row in enumerate(inked.tolist())]
        path.write_text(
            ",".join(["label", *map("p{}".format, range(d))]) + "\n" + "".join(rows) * 60
        )
        return
    values = random.normal(size=(n, d)) * 10
    if "missing" in form:
        values[random.random(values.shape) < 0.05] = np.nan
    frame = pandas.DataFrame(values if "digits" in form else values.round(4)).add_prefix("x")
    frame["label"] = random.choice(["setosa", "versicolor", "virginica"], n)
    frame.to_csv(path, index=False, **dialect)


def fresh_run(code: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of some code, with its imports, in a new interpreter."""
    seconds, kilobytes = subprocess.check_output([sys.executable, "-c", FRESH.format(code)]).split()
    return float(seconds), int(kilobytes) / 1e3


def tables(path: Path) -> None:
    heading("table", "MB", "ms", "pandas (ms)", "speed", "speed with imports", "peak memory (MB)")
    for form, (_, _, dialect) in FORMS.items():
        write_table(path, form)
        options = {name: dialect[name] for name in ("sep", "decimal") if name in dialect}
        codes = [code.format(path=str(path), options=options) for code in (OURS, PEER)]
        ours, peer = alternating(*(partial(run_anew, code) for code in codes))
        (fresh, memory), (peer_fresh, _) = (
            min(fresh_run(code) for _ in range(2)) for code in codes
        )
        sizes = (f"{each:.0f}" for each in (path.stat().st_size / 1e6, ours * 1e3, peer * 1e3))
        row(form, *sizes, f"{peer / ours:.2f}", f"{peer_fresh / fresh:.2f}", f"{memory:.0f}")


def run_anew(code: str) -> None:
    number.cache_clear()  # A user does not read the same cells twice.
    exec(code)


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
            read_cells(path)
            raise SystemExit("A table past the limit was read.")

    heading("table past a limit", "time to refuse (ms)")
    for name, line, count in (
        ("310 MB", "1.5," * 249 + "abc\n", 310_000),
        ("1,000,001 rows in 64 MB", "1.5," * 15 + "abc\n", 1_000_001),
        ("8,000,000 rows in 48 MB", "1,2,a\n", 8_000_000),
        ("90 million cells in 180 MB", "1," * 999 + "a\n", 90_000),
    ):
        path.write_text(line * count)
        row(name, f"{best_time(refuse) * 1e3:.0f}")


def background_saving(folder: Path) -> None:
    heading("points", "background saving", "drag frames a second", "longest wait for input (ms)")
    user, random = open_window(), np.random.default_rng(0)
    window = user.window
    for n in (200, 100_000):
        labels = np.arange(n) % 2
        points = Points(random.normal(size=(n, 2)) + 3 * labels[:, None], labels)
        user.arrange(playground=with_data(user.scene.playground, points))
        for saving in (False, True):
            recovery = Recovery(window, window.store, window.documents, folder) if saving else None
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
