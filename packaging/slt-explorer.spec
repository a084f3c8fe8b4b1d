# What PyInstaller freezes. Run it through build.py, which compiles the fast code first.

import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)
from environment import BUILD, COMPILED, PACKAGING, ROOT, VERSION
from icons import write_icons
from notices import notices

UNUSED_MODULES = [
    *("PIL", "matplotlib", "pandas", "pytest", "setuptools", "pkg_resources", "mypy", "rich"),
    *("tkinter", "sqlite3", "curses", "readline", "pydoc_data", "ssl", "_ssl", "_hashlib"),
    *("pydantic.mypy", "numba.cuda", "numba.pycc", "numba.tests", "numba.testing"),
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtUiTools", "sitecustomize"),
]
UNUSED_FILES = re.compile(
    "|".join(
        [
            r"/translations/",
            r"plugins/(egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations)/",
            r"plugins/wayland-graphics-integration",
            r"plugins/imageformats/(?!(lib)?qsvg)",
            r"plugins/platforms/(?!(lib)?q(xcb|wayland|windows|cocoa|offscreen))",
            r"qgtk3|virtualkeyboard|opengl32sw|omppool|tbbpool",
            r"^sklearn/datasets/(images|tests)/|\.(pyi|pyx|pxd|tp|h|c|cpp|lib)$",
            # These must match the user's graphics drivers and fonts, so they come from the system.
            r"^lib(stdc\+\+|gcc_s|fontconfig|freetype|X11|X11-xcb|Xau|Xdmcp|expat|z)\.so",
            # Part of Windows 10.
            r"^(ucrtbase|api-ms-win-.*|icu.*|mscms|bcryptprimitives)\.dll$",
        ]
    )
)


def wanted(entries):
    return [entry for entry in entries if not UNUSED_FILES.search(Path(entry[0]).as_posix())]


def unlinked(binaries):
    """The libraries that only the dropped plug-ins needed."""
    from PyInstaller.depend.bindepend import get_imports

    def is_library(name):
        return re.match(r"(PySide6/Qt/lib/)?lib[^/]*$|PySide6/Qt6\w+\.dll", Path(name).as_posix())

    optional = {Path(name).name: source for name, source, _ in binaries if is_library(name)}
    waiting = [source for name, source, _ in binaries if not is_library(name)]
    waiting += [optional.pop(name) for name in list(optional) if name.startswith("libpython")]
    while waiting:
        names = {Path(name).name for name, _ in get_imports(waiting.pop())}
        waiting += [optional.pop(name) for name in names & optional.keys()]
    return optional.keys()


write_icons(BUILD)
found = Analysis(
    [PACKAGING / "launcher.py"],
    pathex=[str(ROOT), str(ROOT / "core"), str(ROOT / "resources")],
    hiddenimports=[
        *(name for package in ("slt_core", "slt_gui") for name in collect_submodules(package)),
        *collect_submodules("chardet"),
        *("ziamath.fonts", "ziafont.fonts", "numba._devicearray"),
    ],
    datas=[
        # The cache names each entry after the source that went into it.
        (str(ROOT / "core/slt_core/_jit/*.py"), "slt_core/_jit"),
        (str(COMPILED / "compiled/*.bin"), "slt_core/_jit/shipped"),
        *(
            entry
            for package in ("slt_resources", "ziamath", "ziafont", "latex2mathml", "chardet")
            for entry in collect_data_files(package)
        ),
    ],
    excludes=UNUSED_MODULES,
)
binaries, datas = wanted(found.binaries), wanted(found.datas)
if sys.platform != "darwin":
    orphans = unlinked(binaries)
    binaries, datas = (
        [entry for entry in entries if Path(entry[0]).name not in orphans]
        for entries in (binaries, datas)
    )
gathered = [source for _, source, _ in (*found.scripts, *found.pure, *binaries, *datas)]
(BUILD / "NOTICES.txt").write_text(notices(gathered), encoding="utf-8")
datas.append(("slt_resources/NOTICES.txt", str(BUILD / "NOTICES.txt"), "DATA"))

modules = PYZ(found.pure)
programs = [
    EXE(
        modules,
        found.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=str(BUILD / "icon.ico") if sys.platform == "win32" else None,
    )
    for name, console in (("slt-explorer", False), ("slt", True))
]
folder = COLLECT(*programs, binaries, datas, name="slt-explorer")

if sys.platform == "darwin":
    SCENE = "org.slt-explorer.scene"
    BUNDLE(
        folder,
        name="SLT Explorer.app",
        icon=str(BUILD / "icon.icns"),
        bundle_identifier="org.slt-explorer.app",
        version=VERSION,
        info_plist={
            "CFBundleExecutable": "slt-explorer",
            "LSBackgroundOnly": False,  # PyInstaller would take this from the console program
            "LSMinimumSystemVersion": "14.0",
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "SLT Explorer scene",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [SCENE],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": SCENE,
                    "UTTypeDescription": "SLT Explorer scene",
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["slt"]},
                }
            ],
        },
    )
