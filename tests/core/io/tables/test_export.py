"""These tests check that exported points read back as they were."""

import csv
import io
from itertools import pairwise

import numpy as np
import pytest
from sklearn.datasets import load_svmlight_file

from slt_core.data.dataset import Dataset
from slt_core.io.tables import dataset_to_csv, dataset_to_libsvm

NAMES = [
    ("=1+1", "<b>x</b>", "a_b%", "NA", "-1", "−1", "+1"),
    ("-1", "−1", "+1", "1", "1.0"),
    ("−1", "+1"),
    ("0", "1"),
    ("1.0e+00", "2.00000"),
    ("Cat", "cat", "'cat", "''", "@x"),
    ("label", "class", 'a,"b";c', "two\nlines"),
    ("# of legs", "cD#kind", "None", "Total"),
    ("c", "d"),
]


def dataset_named(names, axes=None):
    xy = np.random.default_rng(0).normal(size=(len(names), 2)) * [1e-9, 1e20]
    xy[0] = 0, 1.234
    return Dataset(xy, np.arange(len(names)), names, axes or names[:2])


@pytest.mark.parametrize("export", [dataset_to_csv, dataset_to_libsvm])
@pytest.mark.parametrize("names", NAMES)
def test_numbers_and_names_come_back(load, export, names):
    for axes in [*pairwise(names), ("y", "x"), ("id", "index")]:
        dataset = dataset_named(names, axes)
        back = load(export(dataset))
        assert np.array_equal(back.xy, dataset.xy)
        assert tuple(back.class_names[i] for i in back.labels) == names
        assert back.axis_names == axes


def test_no_name_is_a_formula():
    header, *rows = csv.reader(io.StringIO(dataset_to_csv(dataset_named(NAMES[0]))))
    assert header == ["'=1+1", "<b>x</b>", "label"]
    assert [row[2] for row in rows] == ["'=1+1", "<b>x</b>", "a_b%", "'NA", "'-1", "'−1", "'+1"]


@pytest.mark.parametrize(("names", "labels"), [(NAMES[0], range(1, 8)), (NAMES[2], [-1, 1])])
def test_scikit_learn_reads_the_libsvm_file(names, labels):
    dataset = dataset_named(names)
    X, y = load_svmlight_file(io.BytesIO(dataset_to_libsvm(dataset).encode()))
    assert np.array_equal(X.toarray(), dataset.xy)
    assert y.tolist() == list(labels)
