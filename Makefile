# Each target builds the virtual environment that it needs on first use.
PYTHON ?= python3
ARGS ?=

.PHONY: play test lint docs clean

play: .venv/ready
	@.venv/bin/crawl-py $(ARGS)

test: .venv-dev/ready
	.venv-dev/bin/pytest -q -n auto $(ARGS)

lint: .venv-dev/ready-to-lint
	.venv-dev/bin/ruff check .
	.venv-dev/bin/ruff format --check .
	.venv-dev/bin/mypy
	.venv-dev/bin/lint-imports

docs: .venv/ready
	.venv/bin/python -m crawl_py.tools.spell_reference > docs/spells.md
	.venv/bin/python -m crawl_py.tools.class_reference > docs/classes.md

clean:
	rm -rf .venv .venv-dev dist

.venv/ready: pyproject.toml
	@echo "Setting up .venv (first run only)..."
	@$(PYTHON) -m venv .venv
	@.venv/bin/pip install --quiet --disable-pip-version-check --editable .
	@.venv/bin/python -m compileall -q crawl_py
	@touch $@

.venv-dev/ready: pyproject.toml
	$(PYTHON) -m venv .venv-dev
	.venv-dev/bin/pip install --quiet --disable-pip-version-check --editable '.[test]'
	@touch $@

.venv-dev/ready-to-lint: .venv-dev/ready
	.venv-dev/bin/pip install --quiet --disable-pip-version-check --editable '.[test,lint]'
	@touch $@
