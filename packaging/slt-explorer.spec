# What PyInstaller freezes. Run it through build.py, which compiles the fast code first.

import sys

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)
from icons import write_icons
from installers import macos
from notices import notices
from project import BUILD, COMPILED, JIT, PACKAGING, ROOT, VERSION
from trimming import OWN_PACKAGES, UNUSED_MODULES, used_files, with_own_docstrings

write_icons(BUILD)
found = Analysis(
    [PACKAGING / "launcher.py"],
    pathex=[str(ROOT), str(ROOT / "core"), str(ROOT / "resources")],
    hiddenimports=[
        *(name for package in (*OWN_PACKAGES, "chardet") for name in collect_submodules(package)),
        *("ziamath.fonts", "ziafont.fonts", "numba._devicearray"),
    ],
    datas=[
        # The cache names each entry after the source that went into it.
        (str(JIT / "*.py"), "slt_core/_jit"),
        (str(COMPILED / "compiled/*.bin"), "slt_core/_jit/shipped"),
        *(
            entry
            for package in ("slt_resources", "ziamath", "ziafont", "latex2mathml", "chardet")
            for entry in collect_data_files(package)
        ),
    ],
    excludes=UNUSED_MODULES,
    optimize=2,
)
files = used_files(found.binaries, found.datas)
gathered = [source for _, source, _ in (*found.scripts, *found.pure, *files)]
(BUILD / "NOTICES.txt").write_text(notices(gathered), encoding="utf-8")
files.append(("slt_resources/NOTICES.txt", str(BUILD / "NOTICES.txt"), "DATA"))
files.append(("modules.pyz", PYZ(with_own_docstrings(found.pure)).name, "DATA"))

start_up = PYZ([])  # an empty archive still brings PyInstaller's importer
programs = [
    EXE(
        [("shared_modules", str(PACKAGING / "shared_modules.py"), "PYSOURCE")],
        start_up,
        found.scripts,
        [("O", None, "OPTION")] * 2,  # tells the libraries that their docstrings are gone
        exclude_binaries=True,
        name=name,
        console=console,
        icon=str(BUILD / "icon.ico") if sys.platform == "win32" else None,
    )
    for name, console in (("slt-explorer", False), ("slt", True))
]
folder = COLLECT(*programs, files, name="slt-explorer")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=macos.BUNDLE_NAME,
        icon=str(BUILD / "icon.icns"),
        bundle_identifier="org.slt-explorer.app",
        version=VERSION,
        info_plist=macos.INFO_PLIST,
    )
