PYTHON ?= python3
BIN := .venv/bin
# Kernels and commands that the tests start must come from this environment too.
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo test test-long lint lock

demo: .venv/installed
	$(BIN)/linreg demo

test: .venv/installed
	$(BIN)/pytest --nbval-lax --numprocesses auto --maxprocesses 4 \
		--dist loadscope --no-loadscope-reorder

test-long: .venv/installed
	@command -v firefox-esr >/dev/null || command -v firefox >/dev/null || \
		echo "The tests in Firefox will be skipped. On Debian: sudo apt install firefox-esr"
	$(BIN)/pytest -m long --numprocesses auto --maxprocesses 4 tests

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	MYPYPATH=book $(BIN)/mypy --explicit-package-bases book/figures book/scripts/python/runner.py

# Needs uv.
lock:
	uv pip compile pyproject.toml --quiet --extra test --universal --python-version 3.15 --upgrade \
		--no-annotate --custom-compile-command "make lock" --output-file requirements.txt

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	$(BIN)/python -m autograder.book.vendor
	touch $@
