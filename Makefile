PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: play test lint mutants snapshots benchmark pictures positions weights

play: $(VENV)/.play
	@$(BIN)/tile-tui $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest -n auto --maxprocesses 4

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
	$(BIN)/python tools/train_coach.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.dev $(VENV)/.mutants $(VENV)/.train: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
