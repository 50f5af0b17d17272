PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check --constraint constraints.txt
SUDO := $(shell [ "$$(id -u)" = 0 ] || echo sudo)
APT := $(SUDO) apt-get -q update; $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get -q install -y
# The package is five folders. mypy and import-linter see all of it only in a tree of links.
LINKED := build/linked

# A third worker uses the cores while the others wait for a browser or a desktop.
WORKERS := --numprocesses 3 --dist worksteal
# Python compiles what it imports, once. That is far less than pip would.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test quick pytest lint programs check-tasks benchmark

demo: .venv/base
	$(BIN)/gui-gym setup --no-office
	$(BIN)/gui-gym demo

# apt runs beside pip, and then the linters beside pytest.
# Compiling first keeps files from coming and going while lint links the tree.
test:
	$(MAKE) --jobs 2 .venv/extras programs
	$(BIN)/python -m compileall -q gui_gym envs wrappers tasks agents
	$(MAKE) --jobs 2 --keep-going lint pytest

quick: lint programs
	PYTHONPATH=tests $(BIN)/python -m support.quick "$(ONLY)" --numprocesses 2 --dist worksteal

pytest: .venv/extras
	$(BIN)/pytest $(WORKERS)

lint: .venv/extras
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf $(LINKED)/gui_gym && mkdir -p $(LINKED) && cp pyproject.toml $(LINKED)/
	cp -rs "$(CURDIR)/gui_gym" $(LINKED)/
	cp -rs $(foreach folder,envs wrappers tasks agents,"$(CURDIR)/$(folder)") $(LINKED)/gui_gym/
	cd $(LINKED) && ../../$(BIN)/mypy gui_gym ../../examples/plugin/src ../../examples/habits/src
	cd $(LINKED) && ../../$(BIN)/lint-imports --no-cache

check-tasks: .venv/extras programs
	$(BIN)/gui-gym tasks check
	$(BIN)/pytest -m sweep $(WORKERS)

benchmark: .venv/extras programs
	$(BIN)/python benchmarks/run.py

# It waits for the compiler, since one apt runs at a time.
programs: .venv/base .venv/compiler
	$(BIN)/gui-gym setup --apps all

.venv/base: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable .
	touch $@

# Every extra's requirements, and not the package again: `gui-gym setup` may be running.
.venv/extras: .venv/base .venv/compiler
	@$(BIN)/python -c 'import sys; sys.exit(sys.version_info < (3, 11) and "The extras train and trl, and so the tests, need Python 3.11 or later. Remove .venv, and give make PYTHON=python3.11.")'
	$(BIN)/python -c 'from importlib.metadata import requires; print(*(line.partition(";")[0] for line in requires("gui-gym")), sep="\n")' > $@.txt
	$(PIP) --requirement $@.txt
	touch $@

# pynput needs evdev, which is compiled as it installs.
.venv/compiler: | $(BIN)/pip
	echo '#include <Python.h>' | cc -E -I"$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("include"))')" - >/dev/null 2>&1 || { $(APT) gcc libc6-dev python3-dev; }
	touch $@

# Debian and Ubuntu ship Python without its venv module.
$(BIN)/pip:
	$(PYTHON) -c 'import ensurepip' 2>/dev/null || { $(APT) python3-venv; }
	$(PYTHON) -m venv .venv
