PYTHON ?= python3
PORT ?= 8000
UV := .tools/bin/uv
BIN := .venv/bin
SYNC := $(UV) sync --quiet --locked --inexact --python $(PYTHON)

.PHONY: site serve check audit record-evidence bench harnesses test lint

site: .venv/.runtime
	$(BIN)/skyfacts site --out site

serve: site
	$(BIN)/python -m http.server $(PORT) --bind 127.0.0.1 --directory site

check: .venv/.runtime
	$(BIN)/skyfacts check

audit: .venv/.audit
	$(BIN)/skyfacts audit

record-evidence: .venv/.audit
	$(BIN)/skyfacts audit --record

bench: .venv/.audit
	$(BIN)/python -m benchmarks

# The harnesses are large, so they get an environment of their own.
harnesses: | $(UV)
	UV_PROJECT_ENVIRONMENT=.venv-harnesses $(SYNC) --all-extras
	.venv-harnesses/bin/mypy --cache-dir .venv-harnesses/mypy -p skyfacts.harnesses
	.venv-harnesses/bin/pytest -n auto tests/harnesses/test_*.py

test: lint
	$(BIN)/pytest -n auto

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check --quiet .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	@if command -v npm >/dev/null; then $(MAKE) --no-print-directory node_modules/.package-lock.json && npm run --silent lint; \
	else echo "npm is not installed, so the JavaScript was not linted"; test "$(CI)" != true; fi

# uv installs the locked dependencies. It lives in its own environment, so nothing but Python is needed.
$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv==0.13.15

.venv/.runtime: pyproject.toml uv.lock | $(UV)
	$(SYNC) --no-dev
	@touch $@

.venv/.dev: pyproject.toml uv.lock | $(UV)
	$(SYNC)
	@touch $@ .venv/.runtime

.venv/.audit: pyproject.toml uv.lock | $(UV)
	$(SYNC) --no-dev --group audit
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
