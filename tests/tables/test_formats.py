import pytest

from slt_core.errors import InputError
from slt_core.io.tables import read_table
from table_samples import ARFF, KEEL, LIBSVM, ORANGE, ROWS, ods, shared_xlsx, xlsx


def test_arff_with_quotes_weights_gaps_and_sparse_rows(load):
    dataset = load(ARFF)
    assert dataset.xy.tolist() == [[1.5, 2], [3, 4], [0, 7]]
    assert [dataset.class_names[i] for i in dataset.labels] == ["NA", "b, c", "NA"]
    assert (dataset.axis_names, dataset.skipped_rows) == (("the width", "height"), 2)


@pytest.mark.parametrize("text", [KEEL, ORANGE, "mC#n,C#u,C#v,cD#k,D#w\n.3,1.5,2,1,p\n.7,3,4,0,q"])
def test_the_declared_class_is_the_label(load, text):
    dataset = load(text)
    assert (dataset.xy.tolist(), dataset.labels.tolist()) == ([[1.5, 2], [3, 4]], [1, 0])


def test_libsvm_omits_zeros(load):
    dataset = load(LIBSVM)
    assert dataset.xy.tolist() == [[0.5, 0.001], [0, 4], [0, 0]]
    assert (dataset.class_names, dataset.labels.tolist()) == (("-1", "+1"), [1, 0, 0])


def test_a_huge_libsvm_index_is_one_column(save):
    table = read_table(save("1 1:2 1000000000:3\n2 1:4\n"))
    assert table.column_names == ("x1", "x1000000000", "label")
    assert table.preview(9) == [["2", "3", "1"], ["4", "0", "2"]]


@pytest.mark.parametrize("workbook", [xlsx, shared_xlsx, ods])
def test_workbooks(load, workbook):
    dataset = load(workbook())
    assert dataset.xy.tolist() == [[1.234, 2], [5, 6.5]]
    assert (dataset.class_names, dataset.skipped_rows) == (("1", "2"), 1)


def test_the_first_sheet_with_a_table_is_the_default(save):
    path = save(xlsx())
    table = read_table(path)
    assert (table.sheets, table.sheet, table.encoding) == (("Notes", "Data"), "Data", None)
    with pytest.raises(InputError, match="Sheet “Notes”"):
        read_table(path, sheet="notes")
    with pytest.raises(InputError, match="“Notes”, “Data”"):
        read_table(path, sheet="Other")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: ARFF + "1,2\n", "Line 12 has 2 values for 3 attributes"),
        (lambda: ARFF.partition("@data")[0], "no @data"),
        (lambda: LIBSVM * 2 + "1 1:2 oops\n", "Line 7: “oops”"),
        (lambda: "".join(f"1 {i}:1\n" for i in range(6000)), "25,000,000 cells"),
        (lambda: xlsx()[:-200], "damaged"),
        (lambda: xlsx([[], [], *ROWS, ["oops", 1, 1]]), "Line 7: “oops”"),
    ],
)
def test_a_refusal_names_its_cause(load, content, message):
    with pytest.raises(InputError, match=message):
        load(content())
