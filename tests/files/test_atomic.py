import errno
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from knngui.files.atomic import replacing
from knngui.table.errors import FileError

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "work.knn"
    path.write_text("old")
    return path


def test_the_file_changes_only_at_the_end(old):
    with replacing(old) as temporary:
        temporary.write_text("new")
        assert (old.read_text(), temporary.suffix) == ("old", ".knn")
    assert old.read_text() == "new"
    assert list(old.parent.iterdir()) == [old]


def test_a_full_disk_leaves_the_old_file_and_no_litter(old, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match=r"work\.knn: No space left"), replacing(old) as temporary:
        temporary.write_text("new")
    assert old.read_text() == "old"
    assert list(old.parent.iterdir()) == [old]


def held(monkeypatch, owner, name, seconds):
    """Refuse a call for a while, as Windows does when another program has the file open."""
    real, tries = getattr(owner, name), []

    def refusing(*arguments, **options):
        tries.append(time.perf_counter())
        if tries[-1] - tries[0] < seconds:
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        return real(*arguments, **options)

    monkeypatch.setattr(owner, name, refusing)


@pytest.mark.parametrize("call", ["replace", "fsync"])
def test_a_file_that_is_held_for_a_moment_is_saved(old, monkeypatch, call):
    held(monkeypatch, os, call, 0.05)
    with replacing(old) as temporary:
        temporary.write_text("new")
    assert (old.read_text(), list(old.parent.iterdir())) == ("new", [old])


def test_a_file_that_stays_held_is_refused_with_no_litter(old, monkeypatch):
    monkeypatch.setattr("knngui.files.atomic.PAUSES", (0.05, 0.05))
    held(monkeypatch, os, "replace", 60)
    held(monkeypatch, Path, "unlink", 0.04)
    with pytest.raises(FileError, match="another process"), replacing(old) as temporary:
        temporary.write_text("new")
    assert (old.read_text(), list(old.parent.iterdir())) == ("old", [old])


def test_a_kill_during_a_save_leaves_the_old_file(old):
    script = """
import os, sys, time
from pathlib import Path
from knngui.files.scenes import write_scene
from knngui.scene.scene import Scene
os.fsync = lambda _: (print("saving", flush=True), time.sleep(60))
write_scene(Path(sys.argv[1]), Scene())
"""
    with subprocess.Popen([sys.executable, "-c", script, old], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"saving"
        process.kill()
    assert old.read_text() == "old"


@posix
def test_a_link_and_the_permissions_stay(old):
    old.chmod(0o640)
    link = old.with_name("link.knn")
    link.symlink_to(old)
    with replacing(link) as temporary:
        temporary.write_text("new")
    assert link.is_symlink()
    assert (old.read_text(), old.stat().st_mode & 0o777) == ("new", 0o640)


@pytest.mark.parametrize("name", [".", "absent/work.knn", "work.knn/inner.knn"])
def test_a_place_that_cannot_be_written(old, name):
    with pytest.raises(FileError, match="Cannot write"), replacing(old.parent / name):
        pass
