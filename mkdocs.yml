site_name: HANI Catalog
site_description: Negotiation scenarios, checked, analysed and ready to download
site_url: !ENV [SITE_URL, ""]
repo_url: !ENV [REPO_URL, ""]
edit_uri: !ENV [EDIT_URI, ""]
copyright: AGPL-3.0-or-later

theme:
  name: material
  custom_dir: overrides
  font: false
  icon: {logo: material/handshake-outline}
  favicon: assets/favicon.svg
  features:
    - content.code.copy
    - navigation.indexes
    - navigation.instant
    - navigation.tabs
    - navigation.top
    - search.highlight
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/weather-sunny, name: Switch to light mode}

extra_css:
  - assets/hani-catalog/charts.css
  - assets/site.css

nav:
  - Home: index.md
  - Scenarios: scenarios/index.md
  - Workbench: workbench/index.html
  - Start here:
      - Overview: start.md
      - Find and compare scenarios: browsing.md
      - A scenario's page: scenario-page.md
  - Make:
      - guide/index.md
      - From a spreadsheet:
          - Run an exercise with a class: guide/teaching.md
          - A class from the command line: guide/class.md
          - Points tables: guide/points.md
      - In YAML:
          - Walk-through: guide/walkthrough.md
          - Issues and utilities: guide/types.md
          - Value functions: guide/value-functions.md
      - Generate scenarios: generating.md
      - Other formats: formats.md
      - Metadata: guide/metadata.md
      - Check and analyse: commands.md
      - Rules and limits: guide/rules.md
      - Balance: guide/balance.md
  - Negotiate:
      - Play in the browser: play.md
      - Run a study in HANI: playing.md
      - Run agents: agents.md
      - Score results: scoring.md
      - Leaderboards: scenarios/leaderboards/index.md
  - Publish:
      - Publish a catalogue: publishing.md
      - Replace a template: templates.md
      - Contribute a scenario: contributing.md
      - Benchmark sets: benchmarks.md
  - Reference:
      - reference/index.md
      - About the figures: scenarios/about-the-figures/index.md
      - Python API: python.md
      - Command lines:
          - hani-catalog: reference/cli/hani-catalog.md
          - hani: reference/cli/hani.md
          - negmas: reference/cli/negmas.md
          - negotiate: reference/cli/negotiate.md
      - LLM negotiators:
          - Customization points: reference/customization/LLMNegotiator.md
          - Recipes and tips: reference/recipes.md
      - Document your own code: reference/settings.md
      - Speed: speed.md
      - Architecture: architecture.md

exclude_docs: |
  /_hooks/
  /_notes/
  /_recipes/

hooks:
  - docs/_hooks/preview.py
  - docs/_hooks/repository.py

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - admonition
  - attr_list
  - hani_catalog.docgen.manual
  - md_in_html
  - pymdownx.highlight
  - pymdownx.snippets:
      base_path: !relative $config_dir
      check_paths: true
  - pymdownx.superfences
  - toc:
      permalink: true

plugins:
  - search:
      # Words also end at punctuation, but not at a capital or digit, so that folder names and hashes stay whole.
      separator: '[\s\-,:!?=\[\]()"/]+|\.(?!\d)|&[lg]t;'
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_section_style: list
            heading_level: 3
            members_order: source
            show_labels: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
  - hani-catalog:
      agents: !ENV [AGENTS, true]  # AGENTS=false gives a quick build without them.
      workbench: true
      results_dir: results
      cli_reference:
        - name: hani-catalog
          target: hani_catalog.cli.app:app
        - name: hani
          target: hani.run:app
          notes: docs/_notes/hani.md
        - name: negmas
          target: negmas.scripts.app:cli
          notes: docs/_notes/negmas.md
        - name: negotiate
          target: negmas.scripts.negotiate:app
          notes: docs/_notes/negotiate.md
      customization_reference:
        - target: negmas_llm.LLMNegotiator
          notes: docs/_notes/LLMNegotiator.md
          arguments: ["*_prompt"]
          registries: [negmas_llm.register_tag_handler]
          advertised:
            - format_outcome_space
            - format_own_ufun
            - format_partner_ufun
            - format_nmi_info
            - format_state
            - format_response_instructions
            - build_system_prompt
            - build_user_message
            - _parse_llm_response
