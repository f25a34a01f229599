"""Files in and out: exports, spreadsheets and character builders' sheets."""
