"""A .deb, and a portable archive that needs no root."""

import platform
import shutil
import subprocess
import tempfile
from pathlib import Path

from environment import APP, BUILD, DIST, ICON, VERSION, run

_HERE = Path(__file__).parent
_DEPENDS = (
    "libstdc++6, libgl1, libegl1, libx11-6, libx11-xcb1, libxcb1, libfontconfig1, "
    "libwayland-client0, libwayland-cursor0, xkb-data, zlib1g"
)


def make() -> list[Path]:
    portable = DIST / f"slt-explorer-{VERSION}-linux-{platform.machine()}.tar.xz"
    options = "--sort=name", "--owner=0", "--group=0", "--mode=a+rX,go-w"
    run("tar", *options, "-cJf", portable, "-C", DIST, APP.name, XZ_OPT="-9 -T0")
    if not shutil.which("dpkg-deb"):
        print("There is no dpkg-deb here, so no .deb is made.")
        return [portable]
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    package = DIST / f"slt-explorer_{VERSION}_{architecture}.deb"
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        lay_out(Path(folder), APP, architecture)
        run("chmod", "-R", "a+rX,go-w", folder)
        run("dpkg-deb", "--root-owner-group", "-Zxz", "-z9", "--build", folder, package, quiet=True)
    return [package, portable]


def lay_out(root: Path, app: Path, architecture: str) -> None:
    def place(path: str) -> Path:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        return root / path

    shutil.copytree(app, place("opt/slt-explorer"), symlinks=True)
    for program in ("slt-explorer", "slt"):
        place(f"usr/bin/{program}").symlink_to(f"/opt/slt-explorer/{program}")
    copies = {
        "applications/slt-explorer.desktop": _HERE / "slt-explorer.desktop",
        "mime/packages/slt-explorer.xml": _HERE / "slt-explorer.xml",
        "icons/hicolor/scalable/apps/slt-explorer.svg": ICON,
        "doc/slt-explorer/copyright": app / "NOTICES.txt",
    }
    for path, source in copies.items():
        shutil.copy(source, place(f"usr/share/{path}"))
    fields = {
        "Package": "slt-explorer",
        "Version": VERSION,
        "Architecture": architecture,
        "Maintainer": "The SLT Explorer authors",
        "Installed-Size": sum(file.lstat().st_size for file in root.rglob("*")) // 1024,
        # The Python that is bundled needs the C library that it was built with.
        "Depends": f"libc6 (>= {platform.libc_ver()[1]}), {_DEPENDS}",
        "Section": "education",
        "Priority": "optional",
        "Description": "watch statistical learning theory happen\n"
        " Draw points, pick a learner, and see its regions, risks and bounds follow the mouse.",
    }
    place("DEBIAN/control").write_text("".join(f"{k}: {v}\n" for k, v in fields.items()))
