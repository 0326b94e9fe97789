PYTHON ?= python3
BASE ?= origin/main
TREE ?= $(wildcard ../shared/corpus/anac)
BIN := .venv/bin
READY := .venv/.ready
export NO_MKDOCS_2_WARNING := 1

.PHONY: setup site serve check diff test test-install bench screenshot lint lint-scripts pins clean

setup: $(READY)

$(READY): pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode \
		--constraint constraints.txt --editable '.[site,dev]'
	$(BIN)/python -m compileall -q hani_catalog
	$(BIN)/python -c 'from hani_catalog.commands.new import copy_schemas; copy_schemas("scenarios/.hani-schemas")'
	touch $@

# Never add -q: it makes --strict ignore warnings.
site: setup
	$(BIN)/mkdocs build --strict

serve: setup
	$(BIN)/mkdocs serve

check: setup
	$(BIN)/hani-catalog check --strict scenarios $(wildcard results/*/) $(ARGS)

diff: setup
	@$(BIN)/hani-catalog diff --merge-base $(BASE)

# Many tests start Python, which with PYTHONDONTWRITEBYTECODE would compile every edited module again.
test: setup
	$(BIN)/python -m compileall -q hani_catalog
	$(BIN)/pytest --numprocesses auto --dist worksteal $(ARGS)

test-install: setup
	$(BIN)/pytest --numprocesses auto -m install $(ARGS)

bench: setup
	$(BIN)/python -m benchmarks $(TREE) $(ARGS)

screenshot: site
	$(BIN)/python -m benchmarks.screenshot

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs npm and Biome on PATH, from conda-forge for example.
lint-scripts:
	biome ci --error-on-warnings
	npm install --silent --prefix .cache/browsers @mdn/browser-compat-data@8.1.9
	node tests/oldest-browsers.mjs

pins:
	echo uv | $(BIN)/uv pip compile --quiet pyproject.toml - --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --output-file constraints.txt

clean:
	rm -rf site .cache
