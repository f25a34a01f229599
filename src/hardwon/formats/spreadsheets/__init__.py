"""Spreadsheets: a GM's old log of points in, and a campaign's log out.

`reading` leads the way. A file becomes grids of text (`cells`, `workbook`). Each grid's columns get roles (`layout`,
`roles`), from what their `words` say. Its totals are set aside (`asides`) and checked (`totals`), and its other rows
become moves of points (`rows`, `amounts`, `owners`), which are put in order (`dates`). What could be misread on the
way is refused (`side_tables`, `namesakes`).
"""
