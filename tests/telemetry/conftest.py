import zipfile

import pytest

SCOPE_HEADER = (
    "Timestamp,num_ues,IMSI,,slice_id,,dl_mcs,dl_n_samples,dl_buffer [bytes],"
    "tx_brate downlink [Mbps],tx_pkts downlink,tx_errors downlink (%),dl_cqi,,"
    "rx_brate uplink [Mbps],ul_sinr,,sum_requested_prbs,sum_granted_prbs"
)
OFFICE = "http://schemas.openxmlformats.org"


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes to a file in the folder `logs`, and returns its path."""

    def write(content, name="log.csv", encoding="utf-8"):
        path = tmp_path / "logs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


@pytest.fixture
def write_scope(write):
    """Writes one UE's SCOPE log, with a row for each (milliseconds, Mbit/s, summed PRBs)."""

    def write_scope(imsi, slice_id, rows, folder=""):
        lines = [
            f"{1_700_000_000_000 + ms},2,{imsi},,{slice_id},,{20 if mbps else 0},{prbs},100,"
            f"{mbps},{prbs},0,{12 if mbps else 0.1},,0.5,30,,{prbs},{prbs}"
            for ms, mbps, prbs in rows
        ]
        return write("\n".join([SCOPE_HEADER, *lines]), f"{folder}{imsi}_metrics.csv")

    return write_scope


@pytest.fixture
def write_workbook(tmp_path):
    """Writes {sheet name: rows} as the smallest .xlsx that a reader accepts."""

    def cell(value, row, column):
        place = f'r="{chr(65 + column)}{row + 1}"'
        if isinstance(value, str):
            return f'<c {place} t="inlineStr"><is><t>{value}</t></is></c>'
        return "" if value is None else f"<c {place}><v>{value!r}</v></c>"

    def write_workbook(sheets):
        path, kind = tmp_path / "book.xlsx", f"{OFFICE}/officeDocument/2006/relationships"
        listed = related = ""
        with zipfile.ZipFile(path, "w") as book:
            for number, (name, rows) in enumerate(sheets.items(), start=1):
                data = "".join(
                    f'<row r="{r + 1}">{"".join(cell(v, r, c) for c, v in enumerate(row))}</row>'
                    for r, row in enumerate(rows)
                )
                part = f"worksheets/sheet{number}.xml"
                book.writestr(f"xl/{part}", f"<worksheet><sheetData>{data}</sheetData></worksheet>")
                listed += f'<sheet name="{name}" sheetId="{number}" r:id="r{number}"/>'
                related += f'<Relationship Id="r{number}" Type="{kind}/worksheet" Target="{part}"/>'
            book.writestr(
                "xl/workbook.xml",
                f'<workbook xmlns:r="{kind}"><sheets>{listed}</sheets></workbook>',
            )
            book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{related}</Relationships>")
            main = f'<Relationship Id="r" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
            book.writestr("_rels/.rels", f"<Relationships>{main}</Relationships>")
        return path

    return write_workbook
