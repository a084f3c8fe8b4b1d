import precompile


def test_only_the_modules_that_changed_are_compiled_again(tmp_path, monkeypatch):
    stamps = {"svm": "1", "tree": "1", "gone": "1"}
    monkeypatch.setattr(precompile, "COMPILED", tmp_path)
    monkeypatch.setattr(precompile, "_stamps", lambda python: stamps)
    precompile._drop_outdated("python")
    (tmp_path / "compiled").mkdir()
    for module in stamps:
        (tmp_path / f"compiled/{module}.fit-0.bin").touch()
    stamps = {"svm": "2", "tree": "1"}
    precompile._drop_outdated("python")
    assert [entry.name for entry in tmp_path.glob("compiled/*")] == ["tree.fit-0.bin"]


def test_a_function_is_missing_until_every_level_has_it(tmp_path, monkeypatch):
    monkeypatch.setattr(precompile, "COMPILED", tmp_path)
    monkeypatch.setattr(precompile, "cpu_levels", lambda: ["old", "new"])
    (tmp_path / "compiled").mkdir()
    for level in ("old", "new"):
        assert "contours.beyond_level" in precompile._missing()
        (tmp_path / f"compiled/contours.beyond_level-{level}.bin").touch()
    assert "contours.beyond_level" not in precompile._missing()
