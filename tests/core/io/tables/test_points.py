"""These tests check how a table's columns become labelled points."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from slt_core import sources
from slt_core.common.errors import InputError
from slt_core.common.limits import MAX_POINTS
from slt_core.io.tables import (
    BUNDLED,
    Columns,
    TooManyRows,
    bundled_table,
    choose_columns,
    dataset_from_arrays,
    parse_text,
    to_dataset,
)
from slt_core.io.tables.holdout_table import use_test_table
from slt_core.scene import Scene


def labelled(labels):
    return "x,y,c\n" + "".join(f"{i}.5,1,{label}\n" for i, label in enumerate(labels))


@pytest.mark.parametrize(
    ("header", "row", "expected"),
    [
        ("n,u,v,k", "{i},{f},{f},{c}", "u v k"),
        ("u,PatientID,v,k", "{f},{j},{f},{c}", "u v k"),
        (",u,v,k", "{j},{f},{f},{c}", "u v k"),
        ("k,u,v,year", "s{c},{f},{f},200{c}", "u v k"),
        ("k,u,v", "{c},{f},{f}", "u v k"),
        ("name,Class,u,v,sex", "n{i},{c},{f},{f},s{c}", "u v Class"),
        ("w,y,x,k", "{f},{f},{f},{c}", "x y k"),
        ("y,u,v,k", "{c},{f},{f},{c}", "u v y"),
        ("u,v,k", "{i},{f},{c}", "u v k"),
    ],
)
def test_the_guess(header, row, expected):
    rows = [row.format(i=i + 1, j=i * 7 % 45, f=i * 0.37, c=i % 2) for i in range(20)]
    assert choose_columns(parse_text("\n".join([header, *rows]))) == Columns(*expected.split())


def test_given_columns_by_name_or_number():
    table = parse_text("Width,Height,Depth,Kind\n1.5,2,3,a\n4,5,6,b\n")
    assert choose_columns(table, x="DEPTH", label="4") == Columns("Depth", "Width", "Kind")
    with pytest.raises(InputError, match=r"“5”\. The columns: “Width”, “Height”, “Depth”, “Kind”"):
        choose_columns(table, y="5")
    with pytest.raises(InputError, match="“Kind” is not numeric"):
        to_dataset(table, Columns("Kind", "Width", "Depth"))


@pytest.mark.parametrize("gap", ["", "NA", "nan", "N/A", "?", "-", "NULL", "None", "#DIV/0!"])
def test_a_gap_is_neither_zero_nor_a_class(load, gap):
    dataset = load(f"x,y,c,other\n{gap},1,a,1\n1,2,a,{gap}\n3,4,{gap},1\n5,6,b,1\n", label="c")
    assert dataset.xy.tolist() == [[1, 2], [5, 6]]
    assert (dataset.class_names, dataset.skipped_rows) == (("a", "b"), 2)


@pytest.mark.parametrize(
    ("cells", "names", "labels"),
    [
        ("10 +1 -1 2", "-1 +1 2 10", [3, 1, 0, 2]),
        ("1 1.0 0 1", "0 1", [1, 1, 0, 1]),
        ("b Cow a", "a b Cow", [1, 2, 0]),
        ("Yes yes yes no", "no yes", [1, 1, 1, 0]),
        ("AA Aa aa", "AA Aa aa", [0, 1, 2]),
        ("+ -", "+ -", [0, 1]),
        ("soft none", "none soft", [1, 0]),
        ("a a", "a", [0, 0]),
    ],
)
def test_classes_and_their_order(load, cells, names, labels):
    dataset = load(labelled(cells.split()))
    assert (dataset.class_names, dataset.labels.tolist()) == (tuple(names.split()), labels)


@pytest.mark.parametrize(("count", "message"), [(11, "“c” has 11 "), (300, "“c” has hundreds")])
def test_too_many_classes(load, count, message):
    with pytest.raises(InputError, match=message):
        load(labelled(range(count)))


def test_too_many_rows_need_a_seed():
    table = parse_text(labelled([*"ab" * (MAX_POINTS // 2 + 5), "NA"]))
    columns = choose_columns(table)
    with pytest.raises(TooManyRows, match="100,010") as refusal:
        to_dataset(table, columns)
    assert refusal.value.rows == MAX_POINTS + 10
    first, again, other = (to_dataset(table, columns, subsample_seed=s) for s in (0, 0, 1))
    assert (len(np.unique(first.xy[:, 0])), first.skipped_rows) == (MAX_POINTS, 1)
    assert np.array_equal(first.labels, first.xy[:, 0].astype(int) % 2)
    assert np.array_equal(first.xy, again.xy)
    assert not np.array_equal(first.xy, other.xy)


def test_principal_components_of_iris():
    table = bundled_table("iris")
    dataset = to_dataset(table, replace(choose_columns(table), principal_components=True))
    assert dataset.axis_names == ("PC 1 (73% of variance)", "PC 2 (23% of variance)")
    assert dataset.xy.var(axis=0) == pytest.approx([2.9185, 0.9140], abs=1e-4)


def test_bundled_tables():
    found = {}
    for name in BUNDLED:
        table = bundled_table(name)
        dataset = to_dataset(table, choose_columns(table))
        sizes = dict(zip(dataset.class_names, np.bincount(dataset.labels), strict=True))
        found[name] = (dataset.axis_names[0], sizes)
    assert found == {
        "iris": ("petal length (cm)", {"setosa": 50, "versicolor": 50, "virginica": 50}),
        "wine": ("alcohol", {"Barolo": 59, "Grignolino": 71, "Barbera": 48}),
        "breast_cancer": ("worst radius", {"benign": 357, "malignant": 212}),
    }


def test_a_data_frame_with_gaps():
    frame = pd.DataFrame({"u": [1, 2, np.nan, 4, 5], "v": pd.array([6, 7, 8, None, 9], "Int64")})
    dataset = dataset_from_arrays(frame, pd.Series(["b", "NA", "a", "a", None]))
    assert (dataset.xy.tolist(), dataset.labels.tolist()) == ([[1, 6], [2, 7]], [0, 1])
    assert (dataset.class_names, dataset.axis_names) == (("b", "NA"), ("u", "v"))
    assert dataset.skipped_rows == 3


def test_lists_with_numeric_labels():
    dataset = dataset_from_arrays([[0, 1], [2, 3], [4, 5]], [10, -1, 2])
    assert (dataset.class_names, dataset.labels.tolist()) == (("-1", "2", "10"), [2, 0, 1])


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (np.zeros((2, 3)), [0, 1], r"not \(2, 3\)"),
        ([[1, 2], [3]], [0, 1], "X must have shape"),
        (np.zeros((2, 2)), [0], "y must have shape"),
        ([["a", 1]], [0], "real numbers"),
        ([[0, 0], [np.inf, 1]], [0, 1], r"X\[1\] is infinite"),
        (np.zeros((11, 2)), range(11), "Too many classes"),
    ],
)
def test_unusable_arrays(X, y, message):
    with pytest.raises(InputError, match=message):
        dataset_from_arrays(X, y)


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, slt_core.io.tables; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sklearn", "chardet", "python_calamine", "pandas", "numba"} & set(loaded)


@pytest.mark.parametrize("columns", [{"x": "a", "y": "A"}, {"y": "a", "label": "1"}])
def test_a_column_cannot_be_chosen_twice(load, columns):
    with pytest.raises(InputError, match="“a” is chosen twice"):
        load("a,b,c,label\n1,2.5,3,p\n2,3.5,1,q\n", **columns)


def test_a_full_stop_or_wide_letters_make_no_new_class(load):
    dataset = load("x,y,c\n1,2,>50K\n2,3,>50K\n3,4,>50K.\n4,5,＞５０Ｋ\n5,6,<=50K\n")
    assert dataset.class_names == ("<=50K", ">50K")
    assert "are read as one class" in dataset.notices[0]


def test_a_test_table_may_spell_the_classes_differently(load):
    scene = sources.use_table(Scene(), load("x,y,c\n1,2,no\n2,3,yes\n"), "training")
    tested = use_test_table(scene, load("x,y,c\n1,2,Yes.\n2,3,no\n3,4,maybe\n"))
    assert tested.class_names == {0: "no", 1: "yes", 2: "maybe"}
    assert tested.sample.holdout.labels.tolist() == [1, 0, 2]
