PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint install model

run: install
	$(BIN)/stylotree app

test: install .venv/.dev
	$(BIN)/pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

install: .venv/.installed
	$(BIN)/stylotree setup

.venv/.installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/.dev: .venv/.installed
	$(BIN)/pip install --quiet -e '.[dev]'
	touch $@

# Fits models/engine from the pools in DATA. It resumes from CACHE, which holds parses, encodings and scores.
CACHE ?= training.stylotree
model: install
	$(BIN)/stylotree fit $(DATA) --out models/engine --cache $(CACHE)
