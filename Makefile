# Each target builds the virtual environment that it needs on first use.
PYTHON ?= python3
ARGS ?=
# An older wheel is taken before a newer source release, which would need a compiler.
INSTALL = -m pip install --quiet --disable-pip-version-check --prefer-binary

# The only release that can convert the replays and killed games of 0.1.
RELEASE_0_2_0 = 1275a1e5ba2dc399a7d9ca10ed31b1857b419890

# Without bytecode, every process that a test starts would compile its modules again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play upgrade test test-oldest mutants lint docs picture clean

play: .venv/ready
	@.venv/bin/crawl-py $(ARGS)

upgrade: .venv-0.2.0/ready
	@.venv-0.2.0/bin/crawl-py upgrade $(ARGS)

test: .venv-dev/ready
	.venv-dev/bin/pytest -q -n auto --dist worksteal $(ARGS)

test-oldest: .venv-oldest/ready
	.venv-oldest/bin/pytest -q -n auto --dist worksteal $(ARGS)

mutants: .venv-mutants/ready
	.venv-mutants/bin/python -m tests.mutants $(ARGS)

lint: .venv-dev/ready-to-lint
	.venv-dev/bin/ruff check .
	.venv-dev/bin/ruff format --check .
	.venv-dev/bin/mypy
	.venv-dev/bin/lint-imports

docs: .venv/ready
	.venv/bin/python -m crawl_py.tools.spell_reference > docs/spells.md
	.venv/bin/python -m crawl_py.tools.class_reference > docs/classes.md
	.venv/bin/python -m crawl_py.content.vetted > crawl_py/content/data/vetted.txt

picture: .venv-dev/ready
	.venv-dev/bin/python -m tests.picture docs/picture.svg

clean:
	rm -rf .venv .venv-dev .venv-oldest .venv-mutants .venv-0.2.0 dist

.venv/ready: pyproject.toml
	@echo "Setting up .venv (first run only)..."
	@$(PYTHON) -m venv .venv
	@.venv/bin/python $(INSTALL) --editable .
	@.venv/bin/python -m compileall -q crawl_py
	@touch $@

# It takes any .venv's tcod, since a killed game with no checkpoint to tell is given that one's sight.
.venv-0.2.0/ready:
	@git cat-file -e $(RELEASE_0_2_0) || { echo "This needs the whole history: git fetch --unshallow"; exit 2; }
	@echo "Setting up release 0.2.0 (first run only)..."
	@$(PYTHON) -m venv --clear .venv-0.2.0
	@git archive --prefix=crawl-py/ --output=.venv-0.2.0/crawl-py.tar $(RELEASE_0_2_0)
	@.venv-0.2.0/bin/python $(INSTALL) .venv-0.2.0/crawl-py.tar \
		$$(.venv/bin/python -m pip freeze 2>/dev/null | grep '^tcod==')
	@touch $@

.venv-dev/ready: pyproject.toml
	$(PYTHON) -m venv .venv-dev
	.venv-dev/bin/python $(INSTALL) --editable '.[test]'
	.venv-dev/bin/python -m compileall -q crawl_py
	@touch $@

.venv-dev/ready-to-lint: .venv-dev/ready
	.venv-dev/bin/python $(INSTALL) --editable '.[test,lint]'
	@touch $@

.venv-mutants/ready: pyproject.toml
	$(PYTHON) -m venv .venv-mutants
	.venv-mutants/bin/python $(INSTALL) --editable '.[mutants]'
	@touch $@

# Without build isolation, so that the oldest hatchling builds it. For that, hatchling needs editables.
.venv-oldest/ready: pyproject.toml tests/oldest_versions.py
	$(PYTHON) -m venv --clear .venv-oldest
	.venv-oldest/bin/python -m tests.oldest_versions > .venv-oldest/pins.txt
	.venv-oldest/bin/python $(INSTALL) --requirement .venv-oldest/pins.txt editables
	.venv-oldest/bin/python $(INSTALL) --constraint .venv-oldest/pins.txt --no-build-isolation --editable .
	@touch $@
