PYTHON ?= python3
BIN := .venv/bin
PIP_INSTALL := -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
INSTALL := $(BIN)/python $(PIP_INSTALL) --no-compile
PYTEST := $(BIN)/python -m pytest -q

.PHONY: run test test-slow lint bench constraints desktop check-desktop check-windows check-wheels
.PHONY: pocket check-pocket check-pocket-browsers bench-pocket

run: .venv/installed
	$(BIN)/hardwon serve

test: .venv/installed-dev
	$(PYTEST) -n auto --dist worksteal -m "not slow"

test-slow: .venv/installed-dev
	$(PYTEST) -n auto --dist worksteal -m slow

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m bench

# After a change of dependencies. Versions that are pinned already stay.
constraints: .venv/installed-dev
	echo hatchling | $(BIN)/uv pip compile --quiet --system-certs pyproject.toml - --all-extras --universal \
		--python-version 3.11 --no-header --no-annotate --output-file constraints.txt

check-wheels: .venv/installed-dev
	$(BIN)/python packaging/check_wheels.py

# In an environment of its own, so that none of the tests' packages gets into the download.
desktop: | $(BIN)/python
	$(BIN)/python -m venv build/desktop-venv
	build/desktop-venv/bin/python $(PIP_INSTALL) '.[desktop,packaging]'
	build/desktop-venv/bin/python packaging/build_desktop.py

check-desktop: desktop .venv/installed-dev
	HARDWON_REQUIRE_ALL_TESTS=1 $(PYTEST) -s tests/desktop/check_linux.py

check-windows: .venv/installed-dev
	$(BIN)/python packaging/build_under_wine.py
	HARDWON_REQUIRE_ALL_TESTS=1 $(PYTEST) -s tests/desktop/check_windows.py

pocket: .venv/installed-dev pocket/node_modules
	$(BIN)/python packaging/build_pocket.py

check-pocket: pocket
	cd pocket && npm test
	HARDWON_REQUIRE_ALL_TESTS=1 $(PYTEST) $(addprefix tests/pocket/check_,play.py storage.py updates.py)

check-pocket-browsers: pocket
	HARDWON_REQUIRE_ALL_TESTS=1 $(PYTEST) tests/pocket/check_browsers.py

bench-pocket: pocket
	$(BIN)/python -m bench.pocket
	$(BIN)/python -m bench.pocket kills

pocket/node_modules: pocket/package-lock.json
	cd pocket && npm ci --no-audit --no-fund --ignore-scripts
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Hardwon needs Python 3.11 or later, and $(PYTHON) is %d.%d. Install a newer one, and name it: make run PYTHON=python3.14" % sys.version_info[:2])'
	$(PYTHON) -m venv .venv || { rm -rf .venv; false; }

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/installed
