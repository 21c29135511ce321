PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
TORCH := $(INSTALL) --no-deps --retries 1 torch

.PHONY: demo test lint verify docs generate browser

demo: .venv/.base
	$(BIN)/lstmkit demo

test: .venv/.dev browser
	$(BIN)/python -m pytest --quiet --numprocesses auto --maxprocesses 4 --dist loadfile

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

verify: .venv/.base
	$(BIN)/lstmkit verify

docs: .venv/.dev
	NO_MKDOCS_2_WARNING=1 $(BIN)/mkdocs serve

# The committed files that are made from the code, lessons and suites.
generate: .venv/.dev
	$(BIN)/python -m lstmkit.release.catalogues
	$(BIN)/python -m lstmkit.release.skeletons
	$(BIN)/python -m docs.generate

# The usual Linux build of torch brings gigabytes of CUDA. So a wheel that pip has on disk comes first, then
# PyTorch's own CPU build, and only then the usual one.
.venv/.base: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	-$(TORCH) --no-index 2>/dev/null || $(TORCH) --index-url https://download.pytorch.org/whl/cpu
	$(INSTALL) --editable .
	touch $@

.venv/.dev: .venv/.base
	$(INSTALL) --editable '.[dev]'
	touch $@

browser: .venv/.dev
	@command -v chromium >/dev/null \
	|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium && command -v chromium; } \
	|| $(BIN)/playwright install chromium
