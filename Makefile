PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
PYTEST := -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal
LOWEST ?= .venv-lowest
# A whole build, every way in, and every way out.
LOWEST_TESTS ?= demo reading_files merging judging expected_accuracy notebook cli games_and_export scouting docs

.PHONY: demo test test-all test-lowest lint bench dictionary shipped

demo: $(VENV)/.installed  ## Simulate a league and build everything
	$(BIN)/umpire demo

test: $(VENV)/.installed-dev  ## Run the quick tests; ARGS goes to pytest
	$(BIN)/python $(PYTEST) -m "not slow" $(ARGS)

test-all: $(VENV)/.installed-dev  ## Run every test
	$(BIN)/python $(PYTEST) $(ARGS)

test-lowest: $(LOWEST)/.installed-lowest  ## Run a part of the tests on the lowest versions; needs Python 3.11
	$(LOWEST)/bin/python $(PYTEST) -m "not slow" $(LOWEST_TESTS:%=umpire_pipeline_tests/test_%.py) $(ARGS)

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

$(LOWEST)/.installed-lowest: pyproject.toml constraints-lowest.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info[:2] != (3, 11) and "The lowest versions need Python 3.11: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(LOWEST)
	$(LOWEST)/bin/python -m pip install --quiet --disable-pip-version-check --constraint constraints-lowest.txt --editable '.[test]'
	@touch $@
