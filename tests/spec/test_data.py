import random
import zipfile

import openpyxl
import pytest

from generator.expr.parse import parse
from generator.expr.tree import Label, Neg, Num
from generator.spec.load import load_text
from generator.support.errors import WorkedError
from generator.support.files import read_document


@pytest.fixture
def column(tmp_path):
    def read(content, more="", encoding="utf-8"):
        (tmp_path / "my data.csv").write_bytes(content.encode(encoding))
        spec = f"given:\n  y: {{csv: my data.csv, column: y{more}}}\nsteps: {{a: sum(y)}}"
        return load_text(spec, tmp_path / "spec.yaml").given["y"].value.tree

    return read


@pytest.mark.parametrize(
    "content",
    [
        "x,y\n1,1200.5\n2,-3\n",
        "\ufeffy,x\r\n1200.5,1\r\n-3,2",
        "x;y\n1;1200.5\n2;-3\n",
        "x\ty\n1\t1200.5\n2\t−3\n",
        "x;y\n1;1200,5\n2;-3\n",
        "x;y\n1;1.200,5\n2;-3\n",
        "x;y\n1;1\u00a0200,5\n2;-3\n",
        'x,y\n1,"1200,5"\n2,-3\n',
        'x, y\n1, "1,200.5"\n2 , -3 \n',
        "Sales, by year\n\nx,y\n1,1200.5\n,\n\n2,-3\n,\n",
        "y,,\nx,y,\n1,1200.5,\n2,-3,\nSource: us,,\n",
        ";\n\n;\n \nx;y\n;\n;\n1;1200.5\n;\n;\n\n;-3\n",
        "sep=;\nx; Y \n1;1200.5\n2;-3\n",
        "y\n1200,5\n-3\n",
        "y\n1,200.5\n-3\n",
        '"weight, kg";y\n1;1200,5\n2;-3\n',
        'note,y\n"two\nlines",1200.5\n5" nail,-3\n',
    ],
)
def test_every_way_of_saving_gives_the_same_column(column, content):
    assert column(content) == parse("[1200.5, -3]")


@pytest.mark.parametrize(
    ("content", "more", "expected"),
    [
        ('x,y\n1,"1,200"\n', "", "[1200]"),
        ("x,y\n1,1.200\n", "", "[1.200]"),
        ("x;y\n0,5;1,200\n", "", "[1.200]"),
        ("x;y\n0,5;1.200\n", "", "[1200]"),
        ("x;y\n1;1,200\n2;3,5\n", "", "[1.200, 3.5]"),
        ("x;y\n1;1,200\n", ", decimal: comma", "[1.200]"),
        ("x;y\n1;1,200\n", ", decimal: point", "[1200]"),
        ("x;y\n1;1,5E-03\n2;5\n", "", "[1.5e-3, 5]"),
        ("x;y\n1;1,5 %\n2;0\n", "", "[1.5%, 0%]"),
        ("x,y\na,1.200 €\nb,950 €\n", ", decimal: comma", "[€1200, €950]"),
        ("x,y\na,1.125\nb,2\n", "", "[1.125, 2]"),
        ("x,y\na,$1.125\nb,2\n", "", "[$1.125, $2]"),
    ],
)
def test_a_decimal_mark_is_settled_by_the_file_or_the_author(column, content, more, expected):
    assert column(content, more) == parse(expected)


def test_prices_and_labels(column):
    assert column('x,y\n1,"$1,200.50"\n2,-$3\n').items == (Num("1200.50", "$"), Neg(Num("3", "$")))
    assert column("y\nModel A\nModel B\n").items == (Label("Model A"), Label("Model B"))
    assert column("y\n1st try\nModel B\n").items == (Label("1st try"), Label("Model B"))


@pytest.mark.parametrize(
    ("content", "place", "words"),
    [
        ("x;y\n1;1,200\n", "data.csv:2:3", "decimal: comma"),
        ("x;y\n1;1,5\n2;2.5\n", "data.csv:3:3", "one decimal mark"),
        ("x,y\n1,2\n\n2,NA\n", "data.csv:4:3", "`NA` is not a number"),
        ("x,y\n1,2\n2,2024-01-05\n", "data.csv:3:3", "not a number"),
        ("x,y\n1,2\n2,3 approx\n", "data.csv:3:3", "unit"),
        ("x,y\n1,\n2,3\n", "data.csv:2:1", "no value"),
        ("x,y\n1,2\n2,1,200\n", "data.csv:3:1", "more cells"),
        ("x,y\n1,2\nTotal,3\n", "data.csv:3:1", "a total"),
        ("x,y\nGood,10\nPoor,30\nAverage,20\n", "data.csv:4:1", "data, or the average"),
        ("x,y\na,10\nb,30\nMedian,20\n", "data.csv:4:1", "data, or the median"),
        ("x,y\na,10\nb,30\nTotal,40\nMax,30\n", "data.csv:5:1", "data, or a summary"),
        ("x,y\na,1\nb,2\nc,4\nAll,7\n", "data.csv:5:1", "data, or a summary"),
        ("x,y\na,1\nb,2\nc,4\nCount,3\n", "data.csv:5:1", "data, or a summary"),
        ("x,y\na,1\nb,2\nc,4\nStDev,1.53\n", "data.csv:5:1", "data, or the stdev"),
        ("x,y\na,10\nb,30\n,20\n", "data.csv:4:1", "the mean of those above"),
        ("x,y\na,10\nb,30\n,40\n", "data.csv:4:1", "the total of those above"),
        ("x,y\na,1.200 €\nb,2.500 €\n", "data.csv:2:3", "decimal: comma"),
        ("x,y\na,1.200\nb,950\n", "data.csv:2:3", "decimal: comma"),
        ("x,y\na,1.5M\nb,2M\n", "data.csv:2:3", "abbreviated"),
        ("x,y\na,900\nb,800K\nc,2M\n", "data.csv:3:3", "abbreviated"),
        ("x,y\na,$10\nb,30 €\n", "data.csv:3:3", "is in €"),
        ("x,y\na,$10\nb,30%\n", "data.csv:3:3", "is in %"),
        ("x,y\na,5%\nb,0.5\n", "data.csv:3:3", "among percentages"),
        ("a,b\nx,y\nx,z\n", "spec.yaml:2:33", "no column `y`"),
        ("a,b\n1,y\n2,3\n", "spec.yaml:2:33", "no column `y`"),
        ('y,x\n1,"a\n2,b\n', "data.csv:2:1", "quote"),
        ("y,y\n1,2\n", "data.csv:1:1", "two columns"),
        ("x,y\n", "spec.yaml:2:33", "empty"),
        ("x,yy\n1,2\n", "spec.yaml:2:33", "did you mean `yy`"),
    ],
)
def test_a_doubt_is_named_at_its_line(column, content, place, words):
    with pytest.raises(WorkedError) as raised:
        column(content)
    assert place in str(raised.value)
    assert words in str(raised.value)


@pytest.mark.parametrize(
    "content",
    [
        "x,y\na,10\nb,30\nc,5\nd,7\nTotal,52\n",
        "x,y\nGrand total:,52\na,10\nb,30\nc,5\nd,7\n",
        "x,y\na,10\nb,30\nNorth total,40\nc,5\nd,7\nSouth total,12\nTOTAL,52\n",
        "x;y\na;10\nb;30\nc;5\nd;7\n\nSumme;52\nMittelwert;13,0\n",
        "id,x,y\n1,a,10\n2,b,30\n3,c,5\n4,d,7\n,Class average,13\n",
        "x,y\nTotal Recall,10\nAverage,30\nAnn,5\nMax,7\n",
    ],
)
def test_totals_and_averages_that_the_figures_bear_out_are_left_out(column, content):
    assert column(content) == parse("[10, 30, 5, 7]")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8", "utf-8-sig"])
def test_text_is_read_as_it_was_saved(tmp_path, encoding):
    draw = random.Random(encoding)
    words = ["é", "€", "£", "°", "Größe", "Zoë", "±", "×", "½", "µ", "—", "“a”", "x", "2,5", "÷", "²"]
    words += ["√", "≈", "−", "π", "数", "Иван"] if encoding != "cp1252" else []
    for _ in range(60):
        text = "x,y\n" + "".join(word + draw.choice([",1\n", " "]) for word in draw.sample(words, 4))
        (tmp_path / "a.csv").write_bytes(text.replace("\n", "\r\n").encode(encoding))
        assert read_document(tmp_path / "a.csv", 1000).text == text


@pytest.fixture
def workbook(tmp_path):
    def read(sheets, more=""):
        book = openpyxl.Workbook()
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for place, value in rows.items() if isinstance(rows, dict) else ():
                sheet[place] = value
            for row in rows if isinstance(rows, list) else ():
                sheet.append(row)
        book.save(tmp_path / "data.xlsx")
        spec = f"given:\n  y: {{csv: data.xlsx, column: y{more}}}\nsteps: {{a: sum(y)}}"
        return load_text(spec, tmp_path / "spec.yaml").given["y"].value.tree

    return read


def test_a_workbook_gives_the_figures_that_it_shows(workbook):
    rows = [["Sales"], [], ["x", "y"], ["4,2", 1.125], ["b", 0.1 + 0.2], ["c", -3], ["d", 0.00002]]
    assert workbook({"Notes": [["read me"]], "Data": rows}) == parse("[1.125, 0.3, -3, 0.00002]")


def test_a_worksheet_is_chosen_by_name(workbook):
    sheets = {"One": [["y"], [1]], "Two": [["y"], [2]]}
    assert workbook(sheets, ", worksheet: Two") == parse("[2]")
    with pytest.raises(WorkedError, match="`One` and `Two` both have"):
        workbook(sheets)


def test_an_error_cell_belongs_to_its_own_worksheet(workbook):
    sheets = {"Data": [["x", "y"], [1, 2], [3]], "Notes": {"B3": "#DIV/0!"}}
    assert workbook(sheets) == parse("[2]")


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({"A1": "y", "A2": 1, "A3": "#DIV/0!"}, "data.xlsx:3:1: `#ERROR` is not a number"),
        ({"A1": "y", "A2": 1, "XFD1048576": 1}, "spans more than 5,000,000 cells"),
        ({"A1": "x", "A2": 1}, "has no column `y`"),
    ],
)
def test_a_fault_in_a_workbook_is_named(workbook, cells, words):
    with pytest.raises(WorkedError, match=words):
        workbook({"Data": cells})


def test_a_file_that_is_no_workbook_is_refused(tmp_path):
    spec = "given:\n  y: {csv: data.xlsx, column: y}\nsteps: {a: sum(y)}"
    (tmp_path / "data.xlsx").write_text("y\n1\n")
    with pytest.raises(WorkedError, match=r"spec\.yaml:2.*cannot be read as a workbook"):
        load_text(spec, tmp_path / "spec.yaml")
    with zipfile.ZipFile(tmp_path / "data.xlsx", "w") as archive:
        archive.writestr("word/document.xml", "<a/>")
    with pytest.raises(WorkedError, match="cannot be read as a workbook"):
        load_text(spec, tmp_path / "spec.yaml")


def test_any_data_file_gives_a_column_or_a_placed_error(column):
    draw = random.Random(1)
    pieces = [
        "y",
        "x",
        ",",
        ";",
        "\t",
        "\n",
        "\n",
        '"',
        "1",
        "200",
        ".",
        "0",
        "-",
        "€",
        "%",
        "M",
        " ",
        "Total",
        "e9",
    ]
    read = 0
    for _ in range(400):
        content = draw.choice(["y\n", "x,y\na,", "x;y\n1;"]) + "".join(
            draw.choices(pieces, k=draw.randint(1, 9))
        )
        try:
            read += bool(column(content).items)
        except WorkedError as error:
            assert all(problem.at and problem.fix for problem in error.problems), content
    assert read > 40
