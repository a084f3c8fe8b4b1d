"""A disk image with the app and a link to drag it onto."""

import platform
import tempfile
from pathlib import Path

from environment import DIST, VERSION, run

_BUNDLE = "SLT Explorer.app"


def make() -> list[Path]:
    image = DIST / f"slt-explorer-{VERSION}-macos-{platform.machine()}.dmg"
    with tempfile.TemporaryDirectory() as folder:
        run("ditto", DIST / _BUNDLE, Path(folder, _BUNDLE))
        Path(folder, "Applications").symlink_to("/Applications")
        options = "-volname", "SLT Explorer", "-fs", "HFS+", "-format", "ULMO", "-ov"
        run("hdiutil", "create", *options, "-srcfolder", folder, image)
    return [image]
