"""Reading a document with a limit on its size, and writing one without risk to the old."""

import contextlib
import errno
import os
import shutil
import uuid
from pathlib import Path

from slt_core.errors import InputError
from slt_core.limits import MAX_FILE_BYTES


def read_document(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path.name} is larger than {MAX_FILE_BYTES // 10**6} MB, the limit")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def write_atomically(path: Path, content: bytes) -> None:
    """Either the file has all of the new content, or it is as it was and this raises."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{uuid.uuid4().hex[:12]}.tmp")
    existed = False
    try:
        existed = target.is_file()
        if target.is_dir():
            raise OSError(errno.EISDIR, "It is a folder")
        if target.exists() and not (existed and os.access(target, os.W_OK)):
            raise OSError(errno.EACCES, "It is read-only, or not an ordinary file")
        with draft.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        kept = " The old file is unchanged." if existed else ""
        raise InputError(f"cannot write {path}: {error.strerror}.{kept}") from None
