"""A campaign that GCS sheets are brought to."""

import json

from tests.table import Table


class GcsTable(Table):
    def __init__(self, table, folder):
        super().__init__(table.campaign)
        self.folder = folder

    def as_player(self, name):
        return GcsTable(super().as_player(name), self.folder)

    def bring(self, sheet, **fields):
        """Import a sheet, or a file's bytes."""
        path = self.folder / "sheet.gcs"
        path.write_bytes(sheet if isinstance(sheet, bytes) else json.dumps(sheet, indent="\t").encode())
        return self.import_sheet(path, **fields)

    def points(self, trait):
        return row.points if (row := self.trait("Brannoc", trait)) else None

    def mismatches(self):
        return [finding.trait for finding in self.findings() if finding.code == "mismatch"]
