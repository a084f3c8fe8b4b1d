"""This module installs what pip cannot, such as the system libraries that Qt loads on Linux."""

import ctypes
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence

QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
"""Each with its package on Debian and Ubuntu."""


def ensure_qt_libraries() -> None:
    if sys.platform == "linux":
        missing = [package for name, package in QT_LIBRARIES.items() if not _loads(name)]
        if missing:
            install_packages(missing, "Qt")


def install_packages(packages: Sequence[str], purpose: str) -> None:
    """Installs the packages with apt, if that takes no password.

    Otherwise it ends the script with a message that says what to type.
    """
    names = " ".join(packages)
    if not shutil.which("apt-get"):
        sys.exit(f"{purpose} needs what Debian calls {names}. Install that, and run this again.")
    advice = (
        f"{purpose} needs system packages. Install them, and run this again:\n\n"
        f"    sudo apt-get update && sudo apt-get install {names}\n"
    )
    as_root = _as_root()
    if as_root is None:
        sys.exit(advice)
    print(f"Installing system packages for {purpose}: {names}", flush=True)
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"])  # one dead source fails this, and may not matter
    if subprocess.call([*apt, "install", "--yes", "--no-install-recommends", *packages]):
        sys.exit(advice)


def _as_root() -> list[str] | None:
    if sys.platform != "win32" and os.geteuid() == 0:
        return []
    sudo = ["sudo", "--non-interactive"]
    if shutil.which("sudo") and not subprocess.run([*sudo, "true"], capture_output=True).returncode:
        return sudo
    return None


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
