import io
import itertools

import openpyxl
import pytest

import hardwon


@pytest.fixture
def table(new_table):
    return new_table("wanderstar")


@pytest.fixture
def save(tmp_path):
    """Saves text or bytes as they are, or a map of titles to rows as a workbook."""
    numbers = itertools.count()

    def save(content, encoding="utf-8"):
        path = tmp_path / f"log-{next(numbers)}.{'xlsx' if isinstance(content, dict) else 'csv'}"
        if isinstance(content, dict):
            workbook, file = openpyxl.Workbook(), io.BytesIO()
            workbook.remove(workbook.active)
            for title, rows in content.items():
                sheet = workbook.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            workbook.save(file)
            content = file.getvalue()
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def bring(table, save):
    return lambda content, **hints: table.import_spreadsheet(save(content), **hints)


@pytest.fixture
def points(table):
    """Each character's points earned and spent."""
    return lambda: {sheet.name: (sheet.earned, sheet.spent) for sheet in table.sheets()}


@pytest.fixture
def told(table):
    """The log's awards and charges."""
    return lambda: [entry.text for entry in table.log() if entry.action in ("award", "charge")]


@pytest.fixture
def asked(table, save):
    """The questions that a file raises."""

    def asked(content, **hints):
        with pytest.raises(hardwon.Refused) as refusal:
            table.import_spreadsheet(save(content), **hints)
        return refusal.value.questions

    return asked
