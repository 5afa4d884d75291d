PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet $(if $(CI),--no-compile) --constraint constraints.txt

# In CI, modules are compiled as they are imported: pip would take minutes over the unused ones.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup run test pytest lint benchmark

setup: $(VENV)/all.stamp

run: $(VENV)/base.stamp
	@$(BIN)/ranloom run hetnet
	@echo "Next, watch it live in a browser: $(BIN)/ranloom serve"

test:
	@$(MAKE) --no-print-directory --jobs 2 lint pytest

pytest: $(VENV)/all.stamp
	@$(BIN)/python -c "import ranloom; ranloom.make_twin('testbed')"  # compile once, not in each worker
	$(BIN)/python -m pytest -q -n auto --dist loadgroup

benchmark: $(VENV)/all.stamp
	$(BIN)/python -m benchmarks

lint: $(VENV)/all.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/base.stamp: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing ranloom into $(VENV) ..."
	@$(PIP) --editable .
	@touch $@

# PyTorch goes first and pinned: an open range would pull gigabytes of CUDA. The language model's
# base is fetched last; offline, the grammar reads sentences alone.
$(VENV)/all.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) torch==2.13.0
	$(PIP) --editable ".[train,llm,oran,ray,dev]"
	-$(BIN)/python -c "from ranloom.training.language.weights import base_folder; base_folder()"
	@touch $@ $(VENV)/base.stamp
