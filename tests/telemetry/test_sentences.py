import gzip

import pytest
import xlsxwriter

from ranloom.network.errors import InputError
from ranloom.telemetry.sentences import read_sentences

FIRST, SECOND = "cut power 20%, not cell 3", "keep delay under 5 ms"


def texts(path):
    return [text for _, text in read_sentences(path)]


def workbook(path, rows):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return path


@pytest.mark.parametrize(
    "content",
    [
        f"{FIRST}\n{SECOND}\n",
        f'Sentence\r\n"{FIRST}"\r\n\r\n{SECOND}\r\n',
        f'id,intent,owner\n1,"{FIRST}",a\n2,{SECOND},b\n',
        f"Goals\n\nNo.; INTENT \n1;{FIRST}\n;\n2;{SECOND}\n",
        f'id,intent\r1,"{FIRST}"\r2,{SECOND}\r',
        f"id\trequest\n1\t{FIRST}\n2\t{SECOND}\n",
    ],
)
def test_a_table_gives_the_same_sentences_as_lines(tmp_path, content):
    (tmp_path / "asks.csv").write_text(content, encoding="utf-16")
    (tmp_path / "asks.csv.gz").write_bytes(gzip.compress(content.encode()))
    assert texts(tmp_path / "asks.csv") == texts(tmp_path / "asks.csv.gz") == [FIRST, SECOND]


def test_a_workbook_needs_a_heading_only_beside_other_columns(tmp_path):
    path, rows = tmp_path / "asks.xlsx", [[1, FIRST], [2, SECOND]]
    assert texts(workbook(path, [[FIRST], [], [SECOND]])) == [FIRST, SECOND]
    assert texts(workbook(path, [["Night shift"], ["id", "Intents"], *rows])) == [FIRST, SECOND]
    with pytest.raises(InputError, match="several columns"):
        read_sentences(workbook(path, rows))


def test_every_line_of_a_text_file_is_a_sentence(tmp_path):
    (tmp_path / "asks.txt").write_text(f"{FIRST}\n\nrequest\n")
    assert read_sentences(tmp_path / "asks.txt") == [(1, FIRST), (3, "request")]
