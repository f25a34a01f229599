"""Spreadsheets: a GM's old log of points in, and a campaign's log out.

`reading` leads the way. A file becomes grids of text (`cells`, `workbook`), `splitting` finds their tables, and the
columns get `roles`. The `rows` of the log become postings, and its `totals` are checked against them. The `audit` goes
over all that is left. Whatever could lose points or characters is a question, and each of its answers is a set of
`hints` for the next reading.
"""
