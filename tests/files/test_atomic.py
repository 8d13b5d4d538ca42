import errno
import os
import subprocess
import sys

import pytest

from knngui.files.atomic import replacing
from knngui.files.errors import FileError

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
