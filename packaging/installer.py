"""Makes the installer for Windows from the packaged app. NSIS does that on any system."""

import os
import shutil
import subprocess
import sys
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from icon import draw_icon
from PIL import Image

SCRIPT = Path(__file__).with_name("installer.nsi")


def find_makensis() -> str:
    """Return the path of NSIS's compiler, or exit with advice on how to install it."""
    folders = os.get_exec_path()
    # NSIS's own installer does not add its folder to the PATH.
    for variable in "PROGRAMFILES(X86)", "PROGRAMFILES":
        if variable in os.environ:
            folders.append(os.path.join(os.environ[variable], "NSIS"))
    makensis = shutil.which("makensis", path=os.pathsep.join(folders))
    if makensis is None:
        sys.exit(
            "The installer for Windows is made with NSIS, which is not installed. "
            "On Windows, run `winget install NSIS.NSIS`. On Debian, run `sudo apt install nsis`."
        )
    return makensis


def make_installer(app: Path, version: str, output: Path) -> None:
    """Write an installer for the app in the folder `app`."""
    with TemporaryDirectory() as scratch:
        work = Path(scratch)
        _draw_pictures(work)
        # NSIS knows UTF-8 by the mark at the start of the file.
        (work / "removal.nsh").write_text(removal_script(app), encoding="utf-8-sig")
        names = {"VERSION": version, "APP": app, "WORK": work, "OUTPUT": output}
        definitions = [f"-D{name}={value}" for name, value in names.items()]
        subprocess.run([find_makensis(), "-V2", *definitions, SCRIPT], check=True)


def removal_script(app: Path) -> str:
    """Return the NSIS code that names each file and folder of the app, and gives their size."""
    paths = sorted(app.rglob("*"), reverse=True)  # A folder then comes after all that it holds.
    files = [path for path in paths if path.is_file()]
    folders = [path for path in paths if path.is_dir()]

    def once_installed(path: Path) -> str:
        name = str(PureWindowsPath(path.relative_to(app))).replace("$", "$$")
        return f'"$INSTDIR\\{name}"'

    kilobytes = sum(file.stat().st_size for file in files) // 1024
    lines = [
        f"!define KILOBYTES {kilobytes}",
        "!macro DeleteAppFiles",
        *(f"Delete {once_installed(file)}" for file in files),
        "!macroend",
        "!macro RemoveEmptyAppFolders",
        *(f"RMDir {once_installed(folder)}" for folder in folders),
        "!macroend",
    ]
    return "\n".join(lines) + "\n"


def _draw_pictures(work: Path) -> None:
    """Draw the installer's icon, and the picture at the side of its first and last page."""
    draw_icon(work / "icon.png")
    with Image.open(work / "icon.png") as icon:
        icon.save(work / "icon.ico")
        smaller = icon.resize((240, 240))
    # This is twice the size that NSIS asks for, so that it stays sharp on a fine screen.
    side = Image.new("RGB", (328, 628), "white")
    side.paste(smaller, (54, 44), mask=smaller)
    side.save(work / "side.bmp")
