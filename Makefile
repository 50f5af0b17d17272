PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
SUDO := $(shell [ "$$(id -u)" = 0 ] || echo sudo)
APT := $(SUDO) apt-get -q update; $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get -q install -y
# The package is five folders. mypy and import-linter see all of it only in a tree of links.
LINKED := build/linked

.PHONY: demo test lint check-tasks benchmark

demo: .venv/base
	$(BIN)/gui-gym setup --no-office
	$(BIN)/gui-gym demo

# The tests start hundreds of processes, and under PYTHONDONTWRITEBYTECODE each would compile the package.
test: lint
	$(BIN)/python -m compileall -q gui_gym envs wrappers tasks agents
	$(BIN)/gui-gym setup
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/extras
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf $(LINKED)/gui_gym && mkdir -p $(LINKED) && cp pyproject.toml $(LINKED)/
	cp -rs "$(CURDIR)/gui_gym" $(LINKED)/
	cp -rs $(foreach folder,envs wrappers tasks agents,"$(CURDIR)/$(folder)") $(LINKED)/gui_gym/
	cd $(LINKED) && ../../$(BIN)/mypy gui_gym ../../examples/plugin/src
	cd $(LINKED) && ../../$(BIN)/lint-imports --no-cache

check-tasks: .venv/extras
	$(BIN)/gui-gym setup
	$(BIN)/gui-gym tasks check
	$(BIN)/pytest -m sweep --numprocesses 2

benchmark: .venv/extras
	$(BIN)/gui-gym setup
	$(BIN)/python benchmarks/run.py

.venv/base: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable .
	touch $@

# pynput needs evdev, which is compiled as it installs.
.venv/extras: pyproject.toml constraints.txt | $(BIN)/pip
	echo '#include <Python.h>' | cc -E -I"$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("include"))')" - >/dev/null 2>&1 || { $(APT) gcc libc6-dev python3-dev; }
	$(PIP) --editable '.[anthropic,dev,hf,human,mcp,miniwob,ray,record,sb3,serve,train,trl]'
	touch $@ .venv/base

# Debian and Ubuntu ship Python without its venv module.
$(BIN)/pip:
	$(PYTHON) -c 'import ensurepip' 2>/dev/null || { $(APT) python3-venv; }
	$(PYTHON) -m venv .venv
