# Each target sets up what it needs in .venv, once.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo run test lint bench

demo: .venv/.demo .venv/.engine
	$(BIN)/backgammon-bot demo

run: .venv/.bot .venv/.engine
	$(BIN)/backgammon-bot

test: .venv/.test .venv/.engine
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: .venv/.test .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.test .venv/.bench .venv/.engine
	$(BIN)/python -m benchmarks $(ARGS)

# Without --clear, .venv would keep the Python that it was first made with.
.venv/.bot: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 14) else "Python 3.14 or later is needed: name it with make PYTHON=python3.14")'
	$(PYTHON) -m venv --clear .venv
	$(INSTALL) -e .
	@touch $@

.venv/.demo .venv/.test .venv/.lint .venv/.bench: .venv/.%: .venv/.bot
	$(INSTALL) -e '.[$*]'
	@touch $@

# The bot runs without the engine, so a failure here stops nothing. It is tried again next time.
.venv/.engine: .venv/.bot
	@echo "Installing the engine, which on some machines compiles for a minute or two."
	@$(INSTALL) -e '.[engine]' && touch $@ || echo "The engine could not be built: going on without it."
