"""Spreadsheets: a GM's old log of points in, and a campaign's log out.

A file becomes grids of text (`cells`, `workbook`). Each grid's columns get roles (`layout`, `roles`), and its rows
become moves of points (`amounts`, `owners`, `rows`), which are checked (`totals`) and put in order (`dates`).
"""
