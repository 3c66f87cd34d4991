PYTHON ?= python3
PORT ?= 8000
SITE_URL ?=
REPOSITORY_URL ?=
# A folder that holds horizons-sweep/, usno/ and nasa-eclipses.csv, tables that are not part of the project. The audit skips what is absent.
REFERENCES ?=
UV := .tools/bin/uv
BIN := .venv/bin
SYNC := $(UV) sync --quiet --locked --inexact --python $(PYTHON)
# Where Python is told to cache no bytecode, each command would otherwise compile the package again.
COMPILE := $(BIN)/python -m compileall -q generator

.PHONY: site serve check audit record-evidence scorer bench integration test lint

site: .venv/.runtime
	$(BIN)/skyfacts site --out site --site-url "$(SITE_URL)" --repository "$(REPOSITORY_URL)"

serve: site
	$(BIN)/python -m http.server $(PORT) --bind 127.0.0.1 --directory site

check: .venv/.runtime
	$(BIN)/skyfacts check

audit: .venv/.audit node_modules/.package-lock.json
	$(BIN)/skyfacts audit $(if $(REFERENCES),--references "$(REFERENCES)")

record-evidence: .venv/.audit node_modules/.package-lock.json
	$(BIN)/skyfacts audit --record $(if $(REFERENCES),--references "$(REFERENCES)")

scorer: .venv/.runtime node_modules/.package-lock.json
	$(BIN)/python -m maintenance.join_scorer

bench: .venv/.audit
	$(BIN)/python -m benchmarks $(if $(SKIP_TESTS),--skip-tests)

# Other people's tools are large, so they get an environment of their own.
integration: | $(UV)
	UV_PROJECT_ENVIRONMENT=.venv-integration $(SYNC) --all-extras --group integration
	.venv-integration/bin/mypy --cache-dir .venv-integration/mypy -p skyfacts.harnesses
	.venv-integration/bin/pytest -n auto tests/integration/test_*.py

test: lint
	$(BIN)/pytest -n auto --dist worksteal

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
	$(COMPILE)
	@touch $@

.venv/.dev: pyproject.toml uv.lock | $(UV)
	$(SYNC)
	$(COMPILE)
	@touch $@ .venv/.runtime

.venv/.audit: pyproject.toml uv.lock | $(UV)
	$(SYNC) --no-dev --group audit
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
