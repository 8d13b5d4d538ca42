"""Makes the files to hand out: the app for this system, the wheel and the source archive.

It needs the extra `package`: `pip install ".[package]"`, then `python packaging/release.py`.
"""

import hashlib
import platform
import shutil
import subprocess
import sys
import sysconfig
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from installer import find_makensis, make_installer
from libraries import PROJECT, ROOT

NAME = f"knngui-{PROJECT['version']}"
"""The start of each file's name."""


def release(dist: Path, under_wine: bool) -> None:
    """Make the files, and put them in `dist` once all of them are whole."""
    for_windows = under_wine or sys.platform == "win32"
    if for_windows:
        find_makensis()  # If NSIS is missing, say so before the long build.
    python = ROOT / "scripts" / "wine-python" if under_wine else Path(sys.executable)

    with TemporaryDirectory() as scratch:
        built, files = Path(scratch, "built"), Path(scratch, "files")
        files.mkdir()
        print("Making the wheel and the source archive.", flush=True)
        subprocess.run([sys.executable, "-m", "build", "-qq", "--outdir", files, ROOT], check=True)
        print("Building the app and trying it. This takes a few minutes.", flush=True)
        subprocess.run([python, ROOT / "packaging" / "build.py", "--dist", built], check=True)

        print("Packing the app.", flush=True)
        if for_windows:
            on_arm = sysconfig.get_platform() == "win-arm64"
            installer = files / f"{NAME}-windows-{'arm64' if on_arm else 'x64'}-setup.exe"
            make_installer(built / "knngui", PROJECT["version"], installer)
        elif sys.platform == "darwin":
            make_disk_image(built / "knngui.app", files)
        else:
            make_archive(built / "knngui", files)
        shutil.copytree(files, dist, dirs_exist_ok=True)


def make_archive(app: Path, files: Path) -> None:
    """Pack the app for Linux into the folder `files`.

    The app's folder is named with the version, so that no copy is unpacked over an older one.
    """
    app.rename(app.with_name(NAME))
    archive = files / f"{NAME}-linux-{platform.machine()}"
    shutil.make_archive(str(archive), "gztar", root_dir=app.parent, base_dir=NAME)


def make_disk_image(app: Path, files: Path) -> None:
    """Pack the app for the Mac into the folder `files`, beside a link onto which to drag it."""
    contents = app.with_name("contents")
    contents.mkdir()
    app.rename(contents / app.name)
    (contents / "Applications").symlink_to("/Applications")
    image = files / f"{NAME}-macos-{platform.machine()}.dmg"
    options = ["-volname", NAME, "-srcfolder", str(contents), "-format", "UDZO"]
    subprocess.run(["hdiutil", "create", *options, image], check=True)


def write_checksums(dist: Path) -> list[Path]:
    """List this version's files in SHA256SUMS, as `sha256sum` would, and return them.

    Files that were made for other systems, and copied into `dist`, are listed too.
    """
    files = sorted([*dist.glob(f"{NAME}-*"), dist / f"{NAME}.tar.gz"], key=str)
    files = [file for file in files if file.is_file()]
    lines = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files]
    (dist / "SHA256SUMS").write_text("".join(lines), encoding="utf-8", newline="\n")
    return files


def main() -> None:
    """Read the arguments, make the files and print their sizes."""
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--dist", type=Path, default=ROOT / "dist", help="where the files go")
    parser.add_argument(
        "--wine", action="store_true", help="on Linux, make the installer for Windows under Wine"
    )
    options = parser.parse_args()
    if options.wine and sys.platform != "linux":
        parser.error("--wine is for Linux. On Windows, the installer is made without it.")
    try:
        release(options.dist, options.wine)
    except subprocess.CalledProcessError:
        sys.exit("The step above failed, so no file was made.")
    print(f"Hand out these files from {options.dist}. SHA256SUMS has their checksums.")
    for file in write_checksums(options.dist):
        print(f"{file.stat().st_size / 1e6:7.1f} MB  {file.name}")


if __name__ == "__main__":
    main()
