PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
IS_NEW_ENOUGH := import sys; sys.version_info >= (3, 11) or \
	sys.exit("tile-tui needs Python 3.11 or later. Name one, as in: make play PYTHON=python3.12")

.PHONY: play test lint mutants snapshots benchmark pictures positions weights

play: $(VENV)/.play
	@$(BIN)/tile-tui $(ARGS)

# Three processes fill two cores, since the tests of screens often wait.
test: $(VENV)/.dev
	$(BIN)/pytest -n 3 --dist worksteal

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --no-warn-unused-ignores
	$(BIN)/lint-imports

mutants: $(VENV)/.mutants
	$(BIN)/mutmut run
	$(BIN)/mutmut results

snapshots: $(VENV)/.dev
	$(BIN)/pytest tests/ui/test_snapshots.py --snapshot-update

benchmark: $(VENV)/.dev
	$(BIN)/python -m benchmarks $(ARGS)

pictures: $(VENV)/.dev
	$(BIN)/python -m tools.record_demo

positions: $(VENV)/.dev
	$(BIN)/python -m tools.pick_positions

weights: $(VENV)/.train
	$(BIN)/python -m tools.train_coach
	$(BIN)/python -m tools.train_person
	$(BIN)/python -m tools.train_gates

# An earlier try may have left an environment with a Python that is too old, or with no pip.
$(VENV)/.ready:
	@$(BIN)/python -c '$(IS_NEW_ENOUGH); import pip' 2>/dev/null || \
		{ $(PYTHON) -c '$(IS_NEW_ENOUGH)' && $(PYTHON) -m venv --clear $(VENV); }
	@touch $@

$(VENV)/.play: pyproject.toml $(VENV)/.ready
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.dev $(VENV)/.mutants $(VENV)/.train: $(VENV)/.%: pyproject.toml $(VENV)/.ready
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
