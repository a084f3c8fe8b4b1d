"""These tests read back the Compare table and the miss rates."""

import csv
import io
from dataclasses import replace

from slt_core.experiments.trials import stream_trials
from slt_core.io.latex import latex_text
from slt_core.io.result_tables import ResultTable, comparison_table, miss_rate_table, table_file
from slt_core.pipeline import Pipeline
from slt_core.scene import Provenance
from support import scene_of


def records(table):
    return list(csv.DictReader(io.StringIO(table_file(table, ".csv").decode("utf-8-sig"))))


def test_the_comparison_has_every_digit_and_says_what_is_no_guarantee():
    scenes = scene_of(sigma=0.2, holdout=50), scene_of("lda", holdout=50)
    results = [Pipeline().run(replace(scene, provenance=Provenance.HAND)) for scene in scenes]
    table = comparison_table(results)
    for record, result in zip(records(table), results, strict=True):
        assert float(record["true_risk"]) == result.true_risk
        assert float(record["bound"]) == result.best.value
        assert record["bound_name"] == result.best.verdict.bound.label
        assert record["bound_name"] in table.note
        assert record["guaranteed"] == "false" and "by hand" in record["note"]
    latex = table_file(table, ".tex").decode("ascii")
    assert r"$\sigma$ = 0.2" in latex and "no guarantee: points placed by hand" in latex
    hidden = comparison_table(results, with_bounds=False)
    assert [record["bound"] for record in records(hidden)] == ["", ""] and not hidden.note


def test_the_miss_rates_are_counted_from_the_trials():
    *_, trials = stream_trials(scene_of("knn", n=30, holdout=20, k=1), 12, threads=1)
    table, by_label = miss_rate_table(trials), {r.bound.label: r for r in trials.records.values()}
    for record in records(table):
        source = by_label[record["bound"]]
        assert int(record["misses"]) == (source.truths > source.values).sum()
        assert float(record["miss_rate"]) == int(record["misses"]) / 12
    assert records(table)[0]["note"].startswith("No guarantee")
    assert "no guarantee" in table_file(table, ".tex").decode("ascii")


def test_names_stay_text():
    table = ResultTable(["name"], [["=1+1"]], [{"name": "=1+1", "value": -1.5}])
    assert records(table) == [{"name": "'=1+1", "value": "-1.5"}]
    assert latex_text("[\\input{a}] 5% $_&\n#") == r"{[}\textbackslash{}input\{a\}] 5\% \$\_\& \#"
