"""These tests read well-known public data files."""

import pytest

from slt_core.io.tables import choose_columns, read_table, to_dataset
from support import public_file


@pytest.mark.parametrize(
    ("name", "label", "rows", "skipped", "classes", "first_point"),
    [
        ("penguins.csv", "species", 342, 2, 3, [39.1, 18.7]),
        ("penguins_seaborn.csv", "species", 342, 2, 3, [39.1, 18.7]),
        ("penguins_raw.csv", "Species", 342, 2, 3, [39.1, 18.7]),
        ("iris_R_quoted_rownames.csv", "Species", 150, 0, 3, [5.1, 3.5]),
        ("iris_seaborn.csv", "species", 150, 0, 3, [5.1, 3.5]),
        ("iris.arff", "class", 150, 0, 3, [5.1, 3.5]),
        ("iris.tab", "iris", 150, 0, 3, [5.1, 3.5]),
        ("heart_disease.tab", "diameter narrowing", 303, 0, 2, [63, 145]),
        ("iris.2D.arff", "type", 99, 0, 2, [1.4, 0.2]),
        ("banana.dat", "Class", 5300, 0, 2, [1.14, -0.114]),
        ("fourclass_scale", "label", 862, 0, 2, [0.747253, 0.894737]),
        ("drawdata.csv", "z", 255, 0, 4, [404.4176080127691, 398.7436006637456]),
        ("ex2data1.txt", "column 3", 100, 0, 2, [34.62365962451697, 78.0246928153624]),
        ("mixture_train.csv", "y", 200, 0, 2, [2.5260929678784914, 0.3210504457363648]),
    ],
)
def test_a_public_file_opens_as_documented(name, label, rows, skipped, classes, first_point):
    table = read_table(public_file(name))
    columns = choose_columns(table)
    dataset = to_dataset(table, columns)
    assert (columns.label, len(dataset.class_names)) == (label, classes)
    assert (len(dataset.xy), dataset.skipped_rows) == (rows, skipped)
    assert dataset.xy[0].tolist() == first_point
