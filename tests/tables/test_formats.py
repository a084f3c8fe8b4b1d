import io
import random
import zipfile

import openpyxl
import pandas as pd
import pytest

from slt_core.errors import InputError
from slt_core.io.tables import choose_columns, read_table, to_dataset

ARFF = """% comment
@RELATION r
@ATTRIBUTE 'the width' REAL
@attribute height numeric
@attribute kind {NA, 'b, c'}
@data
1.5, 2, NA % remark
?,1,NA
3,4,'b, c',{2}
{1 7}
5,6,?
"""
KEEL = """@relation r
@attribute a real[0,9]
@attribute b integer [0, 9]
@attribute out{1,2}
@attribute other {p,q}
@inputs a, b
@outputs out
@data
1.5, 2, 2, p
<null>, 2, 1, q
3, 4, 1, q
"""
ORANGE = "n\tu\tv\tk\tw\nc\tc\tc\t0 1\td\nmeta\t\t\tclass\t\n.3\t1.5\t2\t1\tp\n.7\t3\t4\t0\tq\n"
LIBSVM = "+1 1:0.5 2:1e-3 # remark\n-1 2:4\n-1\n"
ROWS = [["x", "y", "kind"], [1.234, 2, 1], [None, 3, 2], [5, "6,5", 2]]


def xlsx(rows=ROWS, **cells):
    book = openpyxl.Workbook()
    book.active.title = "Notes"
    book.active["A1"] = "See the next sheet"
    sheet = book.create_sheet("Data")
    for row in rows:
        sheet.append(row)
    for place, value in cells.items():
        sheet[place] = value
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def ods():
    pd.DataFrame(ROWS).to_excel(stream := io.BytesIO(), engine="odf", index=False, header=False)
    return stream.getvalue()


def repacked(workbook, change):
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as old,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return stream.getvalue()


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


@pytest.mark.parametrize("workbook", [xlsx, ods])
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


def far_ods():
    repeats = b'<table:table-row table:number-rows-repeated="900000000">'
    return repacked(ods(), lambda _, xml: xml.replace(b"<table:table-row>", repeats))


def bloated_xlsx():
    return repacked(xlsx(), lambda name, xml: b" " * 101_000_000 if "theme" in name else xml)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: ARFF + "1,2\n", "Line 12 has 2 values for 3 attributes"),
        (lambda: ARFF.partition("@data")[0], "no @data"),
        (lambda: LIBSVM * 2 + "1 1:2 oops\n", "Line 7: “oops”"),
        (lambda: "".join(f"1 {i}:1\n" for i in range(6000)), "25,000,000 cells"),
        (lambda: xlsx()[:-200], "damaged"),
        (lambda: xlsx(XFD1048576=1), "row 1,048,576 and column 16,384"),
        (lambda: xlsx([[], [], *ROWS, ["oops", 1, 1]]), "Line 7: “oops”"),
        (far_ods, "stray cells"),
        (bloated_xlsx, "unpacks to 101 MB"),
    ],
)
def test_a_refusal_names_its_cause(load, content, message):
    with pytest.raises(InputError, match=message):
        load(content())


def mutated(data, rng):
    pieces = [*(bytes([byte]) for byte in b"\n\r\t ,;:'\"#%@{}.-e9\0\xff"), b"", b"NA", b"9" * 30]
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, len(data))
        piece = rng.choice([*pieces, data[rng.randint(0, len(data)) :][:20]])
        data = data[:start] + piece + data[start + rng.choice([0, 0, 1, 1, 5, 40]) :]
    return data


def test_every_mutated_file_opens_or_is_refused_in_one_line(save):
    rng = random.Random(0)
    csv = 'T\nid;x;y;c\n1;1,5;2;"a"\n2;3;4;b\n3;5;6,5;a\n'
    texts = [text.encode() for text in (csv, csv.replace(";", " "), ARFF, KEEL, ORANGE, LIBSVM)]
    files = [mutated(text, rng) for text in texts for _ in range(200)]

    def damage(name, xml):
        return mutated(xml, rng) if "sheet2" in name or "content" in name else xml

    for workbook in (xlsx(), ods()):
        files += [mutated(workbook, rng) for _ in range(20)]
        files += [repacked(workbook, damage) for _ in range(60)]
    opened = 0
    for content in files:
        try:
            table = read_table(save(content))
            dataset = to_dataset(table, choose_columns(table))
        except InputError as error:
            assert len(str(error).splitlines()) == 1
        else:
            assert len(dataset.xy) + dataset.skipped_rows == table.row_count
            opened += 1
    assert 0.1 < opened / len(files) < 0.9
