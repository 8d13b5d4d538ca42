# PyInstaller's recipe for the app. build.py runs it, and has put the icon in the work folder.

import re
import sys
from pathlib import Path

from libraries import PROJECT, ROOT, unneeded_modules
from notices import notices
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs

work = Path(workpath).parent
icon = str(work / "icon.png")

QT_UNDER_THE_LGPL = {
    *("Core", "Gui", "Widgets", "Svg", "DBus", "XcbQpa", "WaylandClient"),
    *("OpenGL", "OpenGLWidgets", "Test"),  # pyqtgraph imports these.
}
WITH_DATA = ("qtawesome", "ziamath", "ziafont", "latex2mathml", "pypdfium2", "pypdfium2_raw")
UNUSED_FILES = re.compile(
    r"/translations/|opengl32sw|pyqtgraph/icons/peegee|qtawesome/fonts/(?!materialdesignicons6)"
)
UNUSED_MODULES = [
    "readline",  # GNU readline is under the GPL.
    *("tkinter", "ssl", "PySide6.QtNetwork"),
    # Pillow only writes PNG and GIF here. Qt reads the images, and draws all text.
    *("PIL._avif", "PIL._webp", "PIL._imagingcms", "PIL._imagingft"),
]

# Panels and commands are imported by name, so the whole package goes in, with its source.
files = [p.relative_to(ROOT) for p in ROOT.glob("knngui/**/*.*") if "__pycache__" not in p.parts]
modules = [".".join(p.with_suffix("").parts) for p in files if p.suffix == ".py"]
found = Analysis(
    ["start.py"],
    pathex=[str(ROOT)],
    hiddenimports=[
        *(name.removesuffix(".__init__") for name in modules),
        *("ziamath.fonts", "ziafont.fonts", "msgspec._utils"),
    ],
    binaries=collect_dynamic_libs("pypdfium2_raw"),
    datas=[
        *((str(ROOT / path), str(path.parent)) for path in files),
        *(file for library in WITH_DATA for file in collect_data_files(library)),
        (str(work / "METADATA"), f"knngui-{PROJECT['version']}.dist-info"),
    ],
    hookspath=[str(Path(SPECPATH, "hooks"))],
    excludes=[*unneeded_modules(), *UNUSED_MODULES],
)
binaries, datas = (
    [entry for entry in entries if not UNUSED_FILES.search(Path(entry[0]).as_posix())]
    for entries in (found.binaries, found.datas)
)
qt = {part for name, *_ in binaries for part in re.findall(r"Qt6?([A-Z]\w+)\.", name)}
if unchecked := qt - QT_UNDER_THE_LGPL:
    sys.exit(f"Some of Qt is under the GPL alone. Check {sorted(unchecked)}, or leave them out.")

text = notices([source for _, source, _ in binaries])
(work / "NOTICES.txt").write_text(text, encoding="utf-8")
datas.append(("NOTICES.txt", str(work / "NOTICES.txt"), "DATA"))

code = PYZ(found.pure)
programs = [
    EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in (("knngui", True), ("knngui-window", False))
]
folder = COLLECT(*programs, binaries, datas, name="knngui")

if sys.platform == "darwin":
    scenes = {"CFBundleTypeExtensions": ["knn"], "CFBundleTypeRole": "Editor"}
    tables = {
        "CFBundleTypeExtensions": ["csv", "tsv", "txt", "arff", "xlsx", "xls", "ods"],
        "CFBundleTypeRole": "Viewer",
        "LSHandlerRank": "Alternate",
    }
    about = {
        "CFBundleExecutable": "knngui-window",
        "CFBundleDocumentTypes": [scenes, tables],  # Finder hands over no other files.
        "LSBackgroundOnly": False,
    }
    BUNDLE(folder, name="knngui.app", icon=icon, version=PROJECT["version"], info_plist=about)
