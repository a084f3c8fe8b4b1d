"""A file that changed since it was read is noticed, whatever its size and time say."""

import os

from slt_core.io.files import fingerprint, has_changed, write_atomically


def test_a_change_that_keeps_the_size_and_the_time_is_noticed(tmp_path):
    (path := tmp_path / "scene.slt").write_bytes(b"seed 1")
    known, before = fingerprint(path), path.stat()
    path.write_bytes(b"seed 2")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert has_changed(path, known)


def test_the_same_content_written_again_is_no_change(tmp_path):
    write_atomically(path := tmp_path / "scene.slt", b"seed 1")
    write_atomically(path, b"seed 1")
    assert not has_changed(path, fingerprint(b"seed 1"))


def test_a_file_that_appeared_has_changed_and_one_that_went_has_not(tmp_path):
    absent = fingerprint(path := tmp_path / "scene.slt")
    assert not has_changed(path, absent)
    assert not has_changed(path, fingerprint(b"seed 1"))
    path.write_bytes(b"")
    assert has_changed(path, absent)
