"""Hardwon inside a browser, under Pyodide. This is the Python half of the layer whose scripts are in /pocket."""
