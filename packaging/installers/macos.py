"""This describes the .app, and makes a disk image with it and a link to drag it onto."""

import platform
import tempfile
from pathlib import Path

from project import DIST, VERSION, run

BUNDLE_NAME = "SLT Explorer.app"
_SCENE = "org.slt-explorer.scene"
INFO_PLIST = {
    "CFBundleExecutable": "slt-explorer",
    "LSBackgroundOnly": False,  # PyInstaller would take this from the console program
    "LSMinimumSystemVersion": "14.0",
    "NSHighResolutionCapable": True,
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "SLT Explorer scene",
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_SCENE],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _SCENE,
            "UTTypeDescription": "SLT Explorer scene",
            "UTTypeConformsTo": ["public.json"],
            "UTTypeTagSpecification": {"public.filename-extension": ["slt"]},
        }
    ],
}


def make() -> list[Path]:
    image = DIST / f"slt-explorer-{VERSION}-macos-{platform.machine()}.dmg"
    with tempfile.TemporaryDirectory() as folder:
        run("ditto", DIST / BUNDLE_NAME, Path(folder, BUNDLE_NAME))
        Path(folder, "Applications").symlink_to("/Applications")
        options = "-volname", "SLT Explorer", "-fs", "HFS+", "-format", "ULMO", "-ov"
        run("hdiutil", "create", *options, "-srcfolder", folder, image)
    return [image]
