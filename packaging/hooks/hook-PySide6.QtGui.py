"""Takes only the plugins of Qt that knngui uses. Others bring in GTK, or Qt's GPL-only parts."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

PLUGINS = {
    *("qwindows", "qcocoa", "qxcb", "qwayland", "qoffscreen"),
    *("xdg-shell", "adwaita", "bradient", "qxdgdesktopportal"),
    *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
    *("qsvg", "qsvgicon"),
    "qjpeg",  # A lesson takes JPEG images as slides. Qt reads PNG without a plugin.
}

hiddenimports, _binaries, datas = add_qt6_dependencies(__file__)
binaries = [
    (source, folder)
    for source, folder in _binaries
    if "plugins" not in Path(folder).parts or Path(source).stem.removeprefix("lib") in PLUGINS
]
