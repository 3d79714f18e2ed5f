PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint install verifier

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

# Rebuilds models/verifier from the pools in DATA. It resumes from CACHE, which holds parses and encodings.
CACHE ?= training.stylotree
verifier: install
	$(BIN)/stylotree train-verifier --train siamese --out models/verifier --cache $(CACHE) \
	  $(foreach pool,blogs reviews mail novels,$(DATA)/pool-$(pool).jsonl.xz) \
	  --source "personal blogs of about 2004" "Blog Authorship Corpus (Schler, Koppel, Argamon and Pennebaker 2006), for non-commercial research only" \
	  --source "product reviews" "Amazon reviews (McAuley 2014), with no terms stated" \
	  --source "office mail" "Enron mail from AESLC (Zhang and Tetreault 2019), CC BY-NC-SA 4.0" \
	  --source "older English novels" "refcor (University of Würzburg), public-domain texts"
