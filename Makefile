PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test test-slow lint bench study

demo: $(VENV)/.has-core
	$(BIN)/boardproof board inputs/board.txt
	@echo
	$(BIN)/boardproof flip inputs/flip.txt --out output

test: $(VENV)/.has-test $(VENV)/.has-aima
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal

test-slow: $(VENV)/.has-test $(VENV)/.has-aima
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal -m slow

# mypy names a package after its folder, so it is shown this one under the right name.
lint: $(VENV)/.has-lint $(VENV)/.has-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	link=$$(mktemp -d) && trap 'rm -r "$$link"' EXIT && ln -s "$(CURDIR)" "$$link/boardproof" && \
	cd "$$link" && "$(abspath $(BIN))/mypy" --config-file boardproof/pyproject.toml \
		--cache-dir "$(CURDIR)/.mypy_cache" boardproof

# make bench ONLY="search board" runs some parts. The solvers that it tests are those of tests/.
bench: $(VENV)/.has-bench $(VENV)/.has-test $(VENV)/.has-aima $(VENV)/.has-slidingpuzzle
	$(BIN)/python bench/run.py $(ONLY)

study: $(VENV)/.has-core
	$(BIN)/python docs/study/regenerate.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-core: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

# aima3 asks for networkx 1.11 and Jupyter, and its searches need neither.
$(VENV)/.has-aima: | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps aima3==1.0.11
	@touch $@

# slidingpuzzle asks for NumPy 1.23, and runs on ours.
$(VENV)/.has-slidingpuzzle: | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps slidingpuzzle==0.1.5
	@touch $@

$(VENV)/.has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
