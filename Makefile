PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: demo test test-all lint bench dictionary shipped

demo: $(VENV)/.installed  ## Simulate a league and build everything
	$(BIN)/umpire demo

test: $(VENV)/.installed-dev  ## Run the quick tests; ARGS goes to pytest
	$(PYTEST) -m "not slow" $(ARGS)

test-all: $(VENV)/.installed-dev  ## Run every test
	$(PYTEST) $(ARGS)

lint: $(VENV)/.installed-dev  ## Check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.installed-dev  ## Time each kind of work; ARGS=--quick leaves out the ten seasons
	$(BIN)/python -m benchmarks.run $(ARGS)

dictionary: $(VENV)/.installed  ## Regenerate docs/data-dictionary.md from the declarations
	$(BIN)/python -m umpire_pipeline.builds.dictionary > docs/data-dictionary.md

shipped: $(VENV)/.installed  ## Refit the shipped parameters on the real 2024 and 2026 seasons in UMPIRE_HOME
	$(BIN)/python -m umpire_pipeline.builds.shipping

$(VENV)/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and "Python 3.11 to 3.14 is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(PIP) --editable .
	@touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(PIP) --editable '.[dev]'
	@touch $@
