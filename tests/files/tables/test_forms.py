"""A table as people really save it gives the same points as a clean one."""

import pytest

from tests.files.tables.reader import read, rows_of, titles

ROWS = [
    (1.5, -2.25, "cat"),
    (0.25, 3.5, "dog"),
    (4.75, 0.5, "cat"),
    (2.5, 1.25, "dog"),
    (3.5, 7.75, "cat"),
    (-6.5, 2.75, "dog"),
]


def body(form="{x},{y},{c}\n"):
    return "".join(form.format(x=x, y=y, c=c, i=i, n=i + 1) for i, (x, y, c) in enumerate(ROWS))


HEAD = "size,mass,kind\n"
CLEAN = HEAD + body()
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")

NAMED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " "),
    "aligned": "  size    mass  kind\n" + body("{x:6} {y:7}  {c}\n"),
    "tabs and spaces": "size mass kind\n" + body("{x} {y}\t{c}\n"),
    "decimal commas": EUROPEAN,
    "decimal commas and tabs": EUROPEAN.replace(";", "\t"),
    "decimal commas and spaces": EUROPEAN.replace(";", " "),
    "decimal commas in quotes": HEAD
    + body('"{x}";"{y}";{c}\n').replace(".", ",").replace(";", ","),
    "decimal commas, label between": "size kind mass\n" + body("{x} {c} {y}\n").replace(".", ","),
    "no zero before the mark": EUROPEAN.replace("0,", ","),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 without BOM": CLEAN.encode("utf-16-le"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "CR CR LF": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.rstrip(),
    "empty rows": CLEAN.replace("\n", "\n\n  \n,,\n"),
    "title": "Pets of 2019 and 2020\n\n" + CLEAN,
    "each line in one cell": "".join(f'"{line}"\n' for line in CLEAN.splitlines()),
    "saved again with semicolons": CLEAN.replace("\n", ";;\n"),
    "title from Excel": "Pets,,\n,,\n" + CLEAN,
    "export details": "Exported:,2020-01-01\nRows:,6\n" + CLEAN,
    "comments": "# one, two, three\n" + CLEAN.replace("0.25", "# 1,2,cat\n#1,2,cat\n0.25"),
    "commented header": "# size mass kind\n" + body("{x} {y} {c}\n"),
    "separator line": "sep=;\n" + EUROPEAN,
    "units": HEAD + "(cm),(kg),(none)\n" + body(),
    "group names": "Measures,Measures,Result\n" + CLEAN,
    "footnote": CLEAN + "Source: a survey\n",
    "total": "kind,size,mass\n" + body("{c},{x},{y}\n") + "Total,6,13.5\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "Markdown": "| size | mass | kind |\n|---|---|---|\n" + body("| {x} | {y} | {c} |\n"),
    "R's short header": '"size" "mass" "kind"\n' + body('"{n}" {x} {y} "{c}"\n'),
    "R's short header, bare": HEAD + body("r{n},{x},{y},{c}\n"),
    "index": "," + HEAD + body("{i},{x},{y},{c}\n"),
    "id": "Id," + HEAD + body("{n}{n},{x},{y},{c}\n"),
    "id called #": "#," + HEAD + body("{n},{x},{y},{c}\n"),
    "label first": "kind,size,mass\n" + body("{c},{x},{y}\n"),
    "quoted": HEAD + body('"{x}", "{y}", "{c}"\n'),
    "padded": " size , mass , kind \n" + body(" {x} , {y} , {c} \n"),
    "separator at the end": HEAD + body("{x},{y},{c},\n"),
    "doubled tab": CLEAN.replace(",", "\t").replace("3.5\tdog", "3.5\t\tdog"),
    "doubled comma": CLEAN.replace("3.5,dog", "3.5,,dog"),
    "remarks": "size,mass,kind,remark\n" + body().replace("0.5,cat", '0.5,cat,"a,\nb"'),
    "remarks with numbers": "size,mass,kind,remark\n" + body("{x},{y},{c},seen {n} 4 5 times\n"),
    "exponents": HEAD + body("{x:E},{y:e},{c}\n"),
    "minus signs": CLEAN.replace("-", "−"),
    "units in cells": HEAD + body("{x} cm,{y}kg,{c}\n"),
    "ARFF": "@relation pets\n@attribute size real\n@attribute mass real\n@attribute kind {cat,dog}"
    + f"\n@data\n{body()}",
    "Orange": f"{HEAD}c,c,d\n,,class\n{body()}".replace(",", "\t"),
    "empty columns to the left": ",,Pets,,\n,," + HEAD + body(",,{x},{y},{c}\n"),
    "letter case": CLEAN.replace("0.5,cat", "0.5, CAT "),
}
UNNAMED = {
    "no header": body(),
    "title only": "Some pets of mine\n" + body("{x} {y} {c}\n"),
    "counts line": "6,2,cat,dog\n" + body(),
    "counting column": body("{n},{x},{y},{c}\n"),
}


@pytest.mark.parametrize("form", NAMED)
def test_a_form_with_a_header(tmp_path, form):
    reading = read(tmp_path, NAMED[form])
    assert rows_of(reading) == ROWS
    assert titles(reading) == ("size", "mass", "kind")
    assert reading.skipped == []


@pytest.mark.parametrize("form", UNNAMED)
def test_a_form_without_a_header(tmp_path, form):
    reading = read(tmp_path, UNNAMED[form])
    assert rows_of(reading) == ROWS
    assert titles(reading)[0].startswith("column ")
    assert reading.skipped == []


@pytest.mark.parametrize("header", ["0,1,2", "0,1,label", "2019,2020,region", "1st,2nd,kind"])
def test_a_header_of_numbers_is_no_point(tmp_path, header):
    reading = read(tmp_path, f"{header}\n{body()}")
    assert rows_of(reading) == ROWS
    assert titles(reading) == tuple(header.split(","))


@pytest.mark.parametrize(
    "text", ["0,1,a\n2,3,b\n4,5,b\n", "0,1,2\n3,1,0\n4,7,2\n", "0,1,a\n2.5,3.5,b\n1.5,1.5,a\n"]
)
def test_a_first_row_that_happens_to_count_is_a_point(tmp_path, text):
    assert len(read(tmp_path, text).task) == 3


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ("Espérance de vie", "Revenu des ménages", "Région")),
        ("cp1250", ("Długość płatka", "Szerokość płatka", "Odmiana")),
        ("cp1251", ("Длина лепестка", "Ширина лепестка", "Вид растения")),
        ("cp1253", ("Μήκος πετάλου", "Πλάτος πετάλου", "Είδος φυτού")),
        ("cp1254", ("Yaprak uzunluğu", "Yaprak genişliği", "Sınıfı")),
        ("cp932", ("花びらの長さ", "花びらの幅", "しゅるい")),
        ("gb18030", ("花瓣长度", "花瓣宽度", "类别")),
        ("cp949", ("꽃잎의 길이", "꽃잎의 너비", "종류")),
        ("utf-8", ("長さ", "Ширина", "είδος")),
    ],
)
def test_names_survive_their_encoding(tmp_path, encoding, names):
    text = ",".join(names) + "\n" + body()
    assert titles(read(tmp_path, text.encode(encoding))) == names


@pytest.mark.parametrize(
    "text",
    [
        "x y label\n1.5 2 big cat\n3.5 4 old dog\n",
        "1.5 2 big cat\n3.5 4 old dog\n5 6 cat\n",
        "Body size  Body mass  Kind\n1.5    2    big cat\n3.5    4    old dog\n",
    ],
)
def test_labels_of_two_words_among_spaces(tmp_path, text):
    assert rows_of(read(tmp_path, text))[:2] == [(1.5, 2, "big cat"), (3.5, 4, "old dog")]


@pytest.mark.parametrize(
    ("cells", "names", "labels"),
    [
        (["1", "-1", "+1", "−1"], ("-1", "1"), [1, 0, 1, 0]),
        (["1.0", "2", "1", "2.000e+00"], ("1", "2"), [0, 1, 0, 1]),
        (["100", "99", "99", "100"], ("99", "100"), [1, 0, 0, 1]),
        (["3.1", "3.10", "3.2", "3.1"], ("3.1", "3.10", "3.2"), [0, 1, 2, 0]),
        (["no", "No", "YES", "NO"], ("no", "YES"), [0, 0, 1, 0]),
        (["low", "ｌｏｗ", "ｶﾞ", "ガ"], ("low", "ｶﾞ"), [0, 0, 1, 1]),
        (["x2", "x²", "<=50K.", "<=50K"], ("x2", "x²", "<=50K."), [0, 1, 2, 2]),
        (["Café", "cafe\u0301", "Café ", "Tea."], ("Café", "Tea."), [0, 0, 0, 1]),
        (["+", "-", "-", "+"], ("+", "-"), [0, 1, 1, 0]),
        (["None", "Mild", "None", "Mild"], ("None", "Mild"), [0, 1, 0, 1]),
        (["#ff0000", "#00ff00", "#ff0000", "#00ff00"], ("#ff0000", "#00ff00"), [0, 1, 0, 1]),
        (["orange", "blue", "blue", "orange"], ("blue", "orange"), [1, 0, 0, 1]),
    ],
)
def test_spellings_of_a_class(tmp_path, cells, names, labels):
    text = "label,x,y\n" + "".join(f"{cell},{i}.5,1.5\n" for i, cell in enumerate(cells))
    reading = read(tmp_path, text)
    assert reading.task.names.classes == names
    assert reading.task.targets.tolist() == labels


@pytest.mark.parametrize(
    ("xs", "ys", "values"),
    [
        (["1,234.5", "2,000", "17.25"], ["1", "2", "3"], [1234.5, 2000, 17.25]),
        (["1.234,5", "2.000", "17,25"], ["1", "2", "3"], [1234.5, 2000, 17.25]),
        (["1 234,5", "2\u00a0000", "1'000"], ["1", "2", "3"], [1234.5, 2000, 1000]),
        (["1,234", "2,345", "3,456"], ["0.5", "2", "3"], [1234, 2345, 3456]),
        (["1,234", "2,345", "3,456"], ["0,5", "2", "3"], [1.234, 2.345, 3.456]),
        (["1.234", "2.345", "3.456"], ["1", "2", "3"], [1.234, 2.345, 3.456]),
        (["1.234", "2.340", "3.456", "950"], ["1", "2", "3", "4"], [1234, 2340, 3456, 950]),
        (["1.5", "2,5", "3.5"], ["1", "2", "3"], [1.5, 2.5, 3.5]),
        (["(12.5)", "7-", "１２"], ["1", "2", "3"], [-12.5, -7, 12]),
        (["$1,200.50", "-$3", "$-4"], ["1", "2", "3"], [1200.5, -3, -4]),
    ],
)
def test_ways_to_write_numbers(tmp_path, xs, ys, values):
    text = "x\ty\tlabel\n" + "".join(f"{x}\t{y}\ta\n" for x, y in zip(xs, ys, strict=True))
    assert read(tmp_path, text).task.points[:, 0].tolist() == values


def test_a_title_of_numbers_above_the_header(tmp_path):
    reading = read(tmp_path, "Lab 3 2020\nsize mass kind\n1.5 2.5 0\n2.5 3.5 1\n3.5 1.5 1\n")
    assert (titles(reading), reading.skipped) == (("size", "mass", "kind"), [])


@pytest.mark.parametrize("rows", ["1,2,\x1b[31ma\x1b[0m\n3,4,b\n", "1,2,a\r\n3,4,b\r\n\x1a"])
def test_a_short_text_with_controls_is_not_binary(tmp_path, rows):
    assert rows_of(read(tmp_path, f"x,y,label\n{rows}")) == [(1, 2, "a"), (3, 4, "b")]
