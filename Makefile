PYTHON ?= python3
RUN := .venv-run
DEV := .venv

.PHONY: run test lint bench

run: $(RUN)/.installed
	$(RUN)/bin/twistd -n --pidfile= mudserv $(ARGS)

test: lint
	$(DEV)/bin/pytest $(ARGS)

lint: $(DEV)/.installed
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports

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
