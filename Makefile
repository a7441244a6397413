# Each target first installs what it needs, into .venv and node_modules.
PYTHON ?= python3
BIN := .venv/bin
WEB := site/tilesite/web
NODE_BIN := $(WEB)/node_modules/.bin
DEV := .venv/dev-installed $(WEB)/node_modules/.package-lock.json

.PHONY: serve build test lint declarations setup prerequisites node

serve: .venv/installed
	$(BIN)/tilelife serve $(if $(PORT),--port $(PORT))

build: .venv/installed
	$(BIN)/tilelife build

test: $(DEV)
	$(NODE_BIN)/vitest run --root tests/web --no-cache
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

lint: $(DEV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(NODE_BIN)/biome ci --error-on-warnings
	$(BIN)/mypy
	$(BIN)/python -m tilesite.toolchain.declarations --check
	$(NODE_BIN)/tsc -p $(WEB)
	$(BIN)/lint-imports

declarations: $(DEV)
	$(BIN)/python -m tilesite.toolchain.declarations

setup: $(DEV)

prerequisites:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
	  echo 'Python 3.11 or later is needed. Install it, or name it: make PYTHON=python3.12' >&2; exit 1; }
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || { \
	  echo "Python's venv module is needed. On Debian or Ubuntu: apt install python3-venv" >&2; exit 1; }

# Only the contributors' checks need it.
node:
	@command -v npm >/dev/null || { \
	  echo 'npm is needed. It comes with Node.js: https://nodejs.org' >&2; exit 1; }
	@node -e 'process.exit(+(parseInt(process.versions.node) < 20))' 2>/dev/null || { \
	  echo 'Node.js 20 or later is needed: https://nodejs.org' >&2; exit 1; }

.venv/installed: pyproject.toml | prerequisites
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/dev-installed: pyproject.toml | prerequisites
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/installed

$(WEB)/node_modules/.package-lock.json: $(WEB)/package-lock.json | node
	cd $(WEB) && npm ci --ignore-scripts --no-audit --no-fund
