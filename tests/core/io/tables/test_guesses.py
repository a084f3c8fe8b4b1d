"""These tests check which columns are guessed, and that each doubtful reading is announced."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from slt_core.common.errors import InputError
from slt_core.io.tables import Columns, choose_columns, keepable_labels, parse_text, to_dataset

TITANIC = "Survived,Age,Ticket,Fare\n0,22,A/5 100,7.25\n1,38,20001,71.3\n1,26,30002,7.9\n"


def text_of(header, row, count=24):
    rows = (
        row.format(i=i + 1, pair=i // 2, u=i * 0.37, v=i * 7 % 24 + 0.5, two=i % 2, four=i % 4)
        for i in range(count)
    )
    return "\n".join([header, *rows])


@pytest.mark.parametrize(
    "name",
    ["idnum", "row.names", "patientid", "Sample code number", "SubjNr", "ID_NO", "case_number"],
)
def test_a_named_identifier_is_neither_an_axis_nor_a_component(name):
    table = parse_text(text_of(f"{name},u,v,k", "{pair},{u},{v},s{two}"))
    columns = choose_columns(table)
    assert columns == Columns("u", "v", "k")
    dataset = to_dataset(table, replace(columns, principal_components=True))
    assert "Principal components of “u”, “v”." in dataset.notices


@pytest.mark.parametrize("name", ["width", "lipid", "humid", "Number of rooms", "cases"])
def test_a_measurement_is_not_taken_for_an_identifier(name):
    assert choose_columns(parse_text(text_of(f"{name},u,v,k", "{pair},{u},{v},s{two}"))).x == name


@pytest.mark.parametrize(
    "numbers",
    [range(1, 9), [1, 1, 2, 2, 3, 4, 7, 7], [1000025, 1002945, 61634, 1016277, 61634, 888820]],
)
def test_sample_numbers_without_a_header_are_no_axis(load, numbers):
    dataset = load("".join(f"{n},{i}.5,{i * i}.1,{i % 2}\n" for i, n in enumerate(numbers)))
    assert dataset.axis_names == ("column 2", "column 3")


def test_row_numbers_are_an_axis_only_when_they_are_chosen(load):
    text = text_of("", "{i},{u},{two}")
    with pytest.raises(InputError, match="“column 1” is taken for an identifier"):
        load(text)
    assert load(text, x="1").xy[:3, 0].tolist() == [1, 2, 3]


@pytest.mark.parametrize(
    ("header", "row", "label", "rival"),
    [
        ("admit,u,v,rank", "{two},{u},{v},{four}", "admit", "rank"),
        ("id,passed,u,v,year", "{i},{two},{u},{v},{four}", "passed", "year"),
        ("sex,u,v,kind", "{two},{u},{v},{four}", "kind", "sex"),
        ("smoker,u,v,risk_class", "{two},{u},{v},{four}", "risk_class", "smoker"),
        ("", "{two},{u},{v},{four}", "column 4", "column 1"),
        ("u,v,kind,is_train", "{u},{v},{four},{two}", "kind", "is_train"),
        ("species,island,u,v", "s{four},i{two},{u},{v}", "species", "island"),
    ],
)
def test_a_guessed_label_and_its_rival_are_named(load, header, row, label, rival):
    notice = f"The label is guessed to be “{label}”; it could also be “{rival}”."
    assert notice in load(text_of(header, row)).notices
    assert not any("label" in each for each in load(text_of(header, row), label=label).notices)


def test_guessed_axes_and_their_rivals_are_named_only_if_there_was_a_choice(load):
    text = text_of("u,v,w,k", "{u},{v},{u},s{two}")
    assert load(text).notices == (
        "The axes are guessed to be “u” and “v”; you could also choose “w”.",
    )
    assert load(text, x="w", y="u").notices == ()
    assert load(text_of("u,v,k", "{u},{v},s{two}")).notices == ()


def test_a_sparse_column_of_remarks_is_not_the_label():
    text = text_of("kind,u,v,remark", "s{four},{u},{v},") + "\ns1,1,2,wet\ns2,2,3,dry\ns2,2,4,dry"
    assert choose_columns(parse_text(text)).label == "kind"


def test_a_column_that_would_be_refused_is_passed_over_and_named(load):
    dataset = load(TITANIC)
    assert dataset.axis_names == ("Age", "Fare")
    assert "“Ticket” is passed over, because “A/5 100” on line 2" in dataset.notices[0]
    with pytest.raises(InputError, match="Line 2: “A/5 100”"):
        load(TITANIC, y="Ticket")
    components = replace(choose_columns(table := parse_text(TITANIC)), principal_components=True)
    assert "“Ticket”" in to_dataset(table, components).notices[-1]


def test_a_slip_is_reported_if_only_an_identifier_could_be_the_label_instead(load):
    with pytest.raises(InputError, match="“oops”"):
        load("id,u,v,k\n1,1.5,2.5,0\n1,oops,3.5,1\n2,2.5,1.5,0\n2,0.5,4.5,1\n")


def test_axes_that_share_no_row_are_passed_over(load):
    assert load("u,v,w,k\n1.5,,2.5,a\n,3.5,4.5,b\n2.5,,1,b\n,1,0,a\n").axis_names == ("u", "w")


def test_a_label_with_too_many_classes_is_passed_over_unless_it_is_called_the_label(load):
    dataset = load(text_of("group,u,v,k", "g{pair},{u},{v},s{two}"))
    assert dataset.class_names == ("s0", "s1")
    assert "“group” has more than the 10 classes" in dataset.notices[0]
    with pytest.raises(InputError, match="“label” has 12"):
        load(text_of("label,u,v,k", "g{pair},{u},{v},s{two}"))


@pytest.mark.parametrize("dtype", [int, float, bool])
@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("count", [3, 7])
def test_one_hot_columns_are_one_label(load, dtype, header, count):
    random = np.random.default_rng(0)
    labels = random.permutation(np.arange(42) % count)
    frame = pd.DataFrame(random.normal(size=(42, 2)), columns=["u", "v"])
    frame = frame.assign(smoker=random.integers(2, size=42), kind=labels)
    frame = pd.get_dummies(frame, columns=["kind"], dtype=dtype)
    dataset = load(frame.to_csv(index=False, header=header))
    names = [str(k) if header else f"column {k + 4}" for k in labels]
    assert [dataset.class_names[k] for k in dataset.labels] == names
    assert np.array_equal(dataset.xy, frame[["u", "v"]])
    assert "that holds a 1" in dataset.notices[0]


def test_one_hot_features_do_not_replace_the_label(load):
    rows = ["1.5,2,1,0,0,1", "2.5,3,0,1,0,0", "3.5,1,0,0,1,1", "4.5,7,1,0,0,0"]
    dataset = load("\n".join(["u,v,port_a,port_b,port_c,sold", *rows]))
    assert dataset.labels.tolist() == [1, 0, 1, 0]
    assert "it could also be “port”" in dataset.notices[0]


def test_a_label_that_is_read_as_missing_is_named_and_can_be_kept():
    table = parse_text("u,v,region\n1,2,EU\n3,5,NA\n2,7,NA\n9,1,?\n4,4,\n6,3,AS\n")
    columns = choose_columns(table)
    assert keepable_labels(table, "region") == ["NA", "?"]
    assert "“region” has “NA”, “?” in 3 rows" in to_dataset(table, columns).notices[0]
    kept = to_dataset(table, replace(columns, kept_labels=("NA",)))
    assert (kept.class_names, kept.labels.tolist()) == (("AS", "EU", "NA"), [1, 2, 2, 0])
    assert kept.skipped_rows == 2
    assert "“region” has “?” in 1 row" in kept.notices[0]


@pytest.mark.parametrize("format", ["%.18e", "%f", "%.3E"])
def test_labels_printed_as_floats_get_plain_names(load, tmp_path, format):
    np.savetxt(path := tmp_path / "saved.txt", [[0.5, 1.5, -1], [3.5, 3, 1]], format)
    assert load(path.read_bytes()).class_names == ("-1", "1")
