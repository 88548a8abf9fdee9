PYTHON ?= python3
BIN := .venv/bin
ESLINT := .ci/node_modules/.bin/eslint
PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal

.DELETE_ON_ERROR:
.PHONY: run test test-slow bench screenshots

# conda and tcsh export a HOST of their own, so only one on make's command line counts.
LISTEN_ON := $(if $(findstring command line,$(origin HOST)),$(HOST))

run: .venv/app
	@$(BIN)/companion serve $(if $(LISTEN_ON),--host '$(LISTEN_ON)') $(if $(PORT),--port '$(PORT)')

test: .venv/dev .ci/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	@if [ -x $(ESLINT) ]; then $(ESLINT) --config .ci/eslint.config.mjs --max-warnings 0 .; \
	else echo 'LEFT OUT ESLint, for lack of npm.'; [ -z "$$CI" ]; fi
	$(PYTEST) -m 'not slow'

test-slow: .venv/dev
	$(PYTEST) -m slow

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
	@(command -v chromium-headless-shell || command -v chromium || command -v chromium-browser) >/dev/null || $(BIN)/playwright install chromium || echo 'No browser could be installed.'
	@touch $@ .venv/app

.ci/node_modules: .ci/package-lock.json
	@! command -v npm >/dev/null || { npm ci --prefix .ci --no-audit --no-fund --silent && touch $@; }
