PYTHON ?= python3
BIN := .venv/bin

.DELETE_ON_ERROR:
.PHONY: run test bench screenshots

# conda and tcsh export a HOST of their own, so only one on make's command line counts.
LISTEN_ON := $(if $(findstring command line,$(origin HOST)),$(HOST))

run: .venv/app
	@$(BIN)/companion serve $(if $(LISTEN_ON),--host '$(LISTEN_ON)') $(if $(PORT),--port '$(PORT)')

test: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

bench: .venv/dev
	$(BIN)/python -m benchmarks

screenshots: .venv/dev
	$(BIN)/python -m scripts.screenshots
	$(BIN)/python -m scripts.icons

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@(command -v chromium || command -v chromium-browser) >/dev/null || $(BIN)/playwright install chromium || echo 'No browser could be installed.'
	@touch $@ .venv/app
