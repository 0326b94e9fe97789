      - uses: actions/setup-python@v6
        with:
          python-version: "[[ python ]]"
          cache: pip
          cache-dependency-path: constraints.txt
      - id: install
        run: pip install -r requirements.txt
      # With this, a build analyses only the scenarios that changed, and fetches the Workbench's runtime only once.
      - uses: actions/cache@v5
        with:
          path: |
            .cache/hani-catalog
            ~/.cache/hani-catalog
          key: catalogue-${{ hashFiles('requirements.txt', 'constraints.txt') }}-${{ github.sha }}
          restore-keys: catalogue-${{ hashFiles('requirements.txt', 'constraints.txt') }}-
