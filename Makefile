PYTHON ?= python3
RUN := .venv-run
DEV := .venv
NPM := $(shell command -v npm)
PYTEST := $(DEV)/bin/pytest --numprocesses auto --dist loadfile

# The tests start many servers, and each would otherwise compile the whole package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test soak lint bench

run: $(RUN)/.installed
	$(RUN)/bin/twistd -n --pidfile= mudserv $(ARGS)

test: lint
	$(PYTEST) -m 'not soak' $(ARGS)

soak: $(DEV)/.installed
	$(PYTEST) -m soak $(ARGS)

lint: $(DEV)/.installed $(if $(NPM),node_modules/.installed)
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports
	$(if $(NPM),npm run --silent lint,@echo "No npm, so the browser's code is not checked."; test -z "$$CI")

bench: $(DEV)/.installed
	$(DEV)/bin/python -m benchmarks $(ARGS)

$(RUN)/.installed: pyproject.toml
	$(PYTHON) -m venv $(RUN)
	$(RUN)/bin/pip install --quiet --editable .
	touch $@

$(DEV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(DEV)
	$(DEV)/bin/pip install --quiet --editable '.[dev]'
	touch $@

node_modules/.installed: package-lock.json
	npm ci --silent
	touch $@
