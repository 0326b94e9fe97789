      - uses: actions/setup-python@v6
        with:
          python-version: "[[ python ]]"
          cache: pip
          cache-dependency-path: constraints.txt
      - id: install
        run: pip install -r requirements.txt
