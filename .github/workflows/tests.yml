name: Tests

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    name: make ${{ matrix.target }}, Python ${{ matrix.python }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        target: [lint, test, test-install]
        python: ["3.11"]
        include:
          - {target: test, python: "3.x"}  # The newest release.
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0  # One test installs from this clone, which git refuses if it is shallow.
          persist-credentials: false
      - uses: ./.github/actions/setup
        with:
          python-version: ${{ matrix.python }}
      - run: make ${{ matrix.target }}

  scripts:
    name: make lint-scripts
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: biomejs/setup-biome@v2
        with:
          version: 2.4.10
      - run: make lint-scripts
