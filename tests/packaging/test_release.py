"""The files to hand out. Small folders stand in for the app, which takes minutes to build."""

import shutil
import subprocess
import sys
import tarfile

import pytest


def test_the_checksums_cover_this_version_and_no_other(script, tmp_path):
    release = script("release")
    names = [f"{release.NAME}-windows-x64-setup.exe", f"{release.NAME}.tar.gz"]
    for name in [*names, "knngui-0.0.1.tar.gz", f"{release.NAME}1.tar.gz", "notes.txt"]:
        (tmp_path / name).write_bytes(b"abc")
    release.write_checksums(tmp_path)
    of_abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    expected = "".join(f"{of_abc}  {name}\n" for name in names)
    assert (tmp_path / "SHA256SUMS").read_bytes() == expected.encode()


@pytest.mark.skipif(sys.platform != "linux", reason="the archive is for Linux")
def test_the_archive_keeps_links_and_programs_in_a_folder_with_the_version(script, tmp_path):
    release = script("release")
    app = tmp_path / "knngui"
    app.mkdir()
    (app / "program").touch(mode=0o755)
    (app / "link").symlink_to("program")
    release.make_archive(app, tmp_path)
    [path] = tmp_path.glob(f"{release.NAME}-linux-*.tar.gz")
    with tarfile.open(path) as archive:
        assert archive.getmember(f"{release.NAME}/program").mode & 0o100
        assert archive.getmember(f"{release.NAME}/link").linkname == "program"


def test_without_nsis_the_release_stops_before_it_builds(script, tmp_path, monkeypatch):
    for variable in "PATH", "PROGRAMFILES", "PROGRAMFILES(X86)":
        monkeypatch.setenv(variable, str(tmp_path))
    with pytest.raises(SystemExit, match="NSIS, which is not installed"):
        script("release").release(tmp_path / "dist", under_wine=True)
    assert list(tmp_path.iterdir()) == []


def test_nsis_is_found_where_its_own_installer_puts_it(script, tmp_path, monkeypatch):
    program = tmp_path / "NSIS" / ("makensis.exe" if sys.platform == "win32" else "makensis")
    program.parent.mkdir()
    program.touch(mode=0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path))
    assert program.samefile(script("installer").find_makensis())


def test_the_installer_compiles_without_a_warning(script, needs, tmp_path, capfd):
    needs("makensis")
    app = tmp_path / "the app"
    (app / "_internal").mkdir(parents=True)
    (app / "_internal" / "Größe $1.txt").touch()
    script("installer").make_installer(app, "1.2.3", tmp_path / "a.exe")
    assert b'level="asInvoker"' in (tmp_path / "a.exe").read_bytes()  # No administrator.
    assert capfd.readouterr() == ("", "")


def test_the_notices_name_every_library_and_data_set(script, monkeypatch):
    notices = script("notices")
    monkeypatch.setattr(shutil, "which", lambda program: None)  # Debian's packages stay out.
    monkeypatch.setattr(sys, "platform", "win32")
    text = notices.notices([])
    titles = [section.split("\n")[0] for section in text.split("=" * 80 + "\n")]
    for name in "pypdfium2", "python-dateutil", "numpy", "NSIS":
        assert any(title.startswith(name) for title in titles), name
    for inside_pdfium in "pdfium.txt", "freetype.txt", "libopenjpeg.txt":
        assert any(title.endswith(inside_pdfium) for title in titles), inside_pdfium
    assert "Yann LeCun and Corinna Cortes" in text


def test_the_command_explains_itself(request):
    command = [sys.executable, request.config.rootpath / "packaging" / "release.py", "--help"]
    assert "--wine" in subprocess.run(command, capture_output=True, text=True, check=True).stdout
