PYTHON ?= python3
PORT ?= 8000
HOST ?= 127.0.0.1

BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
INSTALL_INPUTS := pyproject.toml hatch_build.py constraints.txt $(wildcard locale/*/LC_MESSAGES/*.po)
SERVE := $(BIN)/vriogvend serve --host $(HOST) --port $(PORT)
DEMO := VRI_DATA_DIR=.demo/data DATABASE_URL=
# Commands that only read the code must not touch the real data folder.
SCRATCH := VRI_DATA_DIR=build/scratch DATABASE_URL=
# The tests start the program many times, and it should be compiled only once.
PYTEST := env PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --dist worksteal
TEMPLATES := templates $(wildcard games/*/templates)
STYLES := $(wildcard static/css/*.css games/*/static/*/*.css)
FORMAT_STYLE := $(BIN)/css-beautify --indent-size 2 --end-with-newline --preserve-newlines --space-around-combinator

.PHONY: run demo quick test test-slow test-postgres test-engines test-newest test-install term
.PHONY: wheels lint format messages test-programs browser
.PHONY: bench bench-postgres bench-compare bench-kills

run: .venv/installed
	@$(SERVE)

demo: .venv/installed .demo/sign-ins.txt
	@cat .demo/sign-ins.txt
	@sed -n 's|^pupil: |Play as a pupil at http://127.0.0.1:$(PORT)|p' .demo/sign-ins.txt
	@$(DEMO) $(SERVE)

quick: .venv/installed-dev
	$(PYTEST) --numprocesses 2 --ignore tests/browser -m 'not slow' $(ARGS)

# More processes than cores, since a browser test waits for much of its time.
test: browser
	$(PYTEST) --numprocesses 3 -m 'not slow' $(ARGS)

test-slow: test-programs
	$(PYTEST) --numprocesses 3 -m slow $(ARGS)

test-postgres: test-programs
	$(BIN)/python -m tests.postgres $(PYTEST) --numprocesses 2 $(ARGS)

STEPS ?= 500
SEED ?= 1
term: .venv/installed-dev
	VRI_TERM_STEPS=$(STEPS) VRI_TERM_SEEDS='$(SEED)' $(PYTEST) --tb short tests/term $(ARGS)

# Needs WebKitWebDriver, Xvfb, Firefox and geckodriver.
test-engines: .venv/installed-dev
	$(BIN)/pytest tests/engines $(ARGS)

# On the newest Python that uv can find or fetch, or on NEWEST=/path/to/python.
NEWEST ?= 3.15
test-newest: test-programs
	$(BIN)/uv venv --quiet --clear --seed --system-certs --python $(NEWEST) build/newest
	$(BIN)/uv pip install --quiet --system-certs --python build/newest --constraint constraints.txt --editable '.[dev]'
	build/newest/bin/pytest --dist worksteal --numprocesses 3 $(ARGS)

# The README's line, into an empty home folder. It needs the package index.
test-install: .venv/installed-dev
	@$(BIN)/python -m tests.network
	$(BIN)/python -m tests.readme_line

wheels: .venv/installed-dev
	$(BIN)/python -m tests.wheels

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(SCRATCH) $(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/djlint --lint --check --quiet $(TEMPLATES)
	@for style in $(STYLES); do $(FORMAT_STYLE) $$style | diff -u $$style - || exit 1; done
	@$(BIN)/python -m tests.long_lines $(TEMPLATES) $(STYLES)
	$(BIN)/python -m tests.compatibility.check

format: .venv/installed-dev
	$(BIN)/ruff check --fix --select I --quiet .
	$(BIN)/ruff format .
	-$(BIN)/djlint --reformat --quiet $(TEMPLATES)
	$(FORMAT_STYLE) --replace $(STYLES)

bench: browser
	$(BIN)/python -m benchmarks $(ARGS)

bench-postgres: .venv/installed-dev
	$(BIN)/python -m benchmarks postgres_cpu postgres_workers postgres_crashes postgres_lesson

# Beside the last release, or beside AGAINST=COMMIT.
bench-compare: .venv/installed-dev
	$(BIN)/python -m benchmarks.compare $(if $(AGAINST),--against $(AGAINST)) $(ARGS)

bench-kills: .venv/installed-dev
	$(BIN)/python -m benchmarks thousand_crashes

# Needs GNU gettext.
messages: .venv/installed-dev
	$(SCRATCH) $(BIN)/vriogvend makemessages --all --no-location --no-obsolete --no-wrap \
		--ignore build --ignore tests

test-programs: browser
	@$(BIN)/python -m tests.network

browser: .venv/installed-dev
	@$(BIN)/python -m harness.browser

.demo/sign-ins.txt: | .venv/installed
	@echo "Simulated children are playing the demo's games..."
	@mkdir -p .demo
	@$(DEMO) $(BIN)/vriogvend demo > $@.new
	@mv $@.new $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed.")'
	$(PYTHON) -m venv .venv

.venv/installed: $(INSTALL_INPUTS) | $(BIN)/python
	@echo "Installing into .venv..."
	@$(PIP) --editable .
	@touch $@

.venv/installed-dev: $(INSTALL_INPUTS) | $(BIN)/python
	@echo "Installing into .venv, with the tools for testing..."
	@$(PIP) --editable '.[dev]'
	@touch .venv/installed $@
