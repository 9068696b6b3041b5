PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo test lint

demo: .venv/core
	@sh scripts/system-packages.sh wordnet
	@$(BIN)/python examples/demo.py

test: .venv/dev
	@sh scripts/system-packages.sh wordnet chromium
	$(BIN)/python -m pytest

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/core: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing tacitqa into .venv (a few minutes, once)"
	$(PIP) --editable .
	@touch $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing tacitqa and its test tools into .venv (a few minutes, once)"
	$(PIP) --editable '.[dev]'
	@touch $@ .venv/core
