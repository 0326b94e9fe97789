name: Set up
description: Install the project, and bring back the cache of earlier builds.

inputs:
  python-version:
    description: The Python to install it in.
    default: "3.11"

runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
    # Entries depend on the code and the pins, so a change to either starts an empty cache.
    - uses: actions/cache@v5
      with:
        path: |
          .cache/hani-catalog
          ~/.cache/hani-catalog
        key: ${{ github.job }}-${{ hashFiles('hani_catalog/**', 'constraints.txt') }}-${{ github.sha }}
        restore-keys: |
          ${{ github.job }}-${{ hashFiles('hani_catalog/**', 'constraints.txt') }}-
    - run: make setup
      shell: bash
