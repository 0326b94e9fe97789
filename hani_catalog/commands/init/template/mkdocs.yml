site_name: [[ site_name ]]

# The workflows set these three.
site_url: !ENV [SITE_URL, ""]
repo_url: !ENV [REPO_URL, ""]
edit_uri: !ENV [EDIT_URI, ""]

theme:
  name: material
  custom_dir: overrides
  font: false  # Readers load no font from another host.
  icon:
    logo: material/handshake-outline
  features:
    - content.code.copy
    - navigation.tabs
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to light mode}

extra_css:
  - assets/site.css

nav:
  - Home: index.md
  - Scenarios: scenarios/index.md
  - Workbench: workbench/index.html
  - About the figures: scenarios/about-the-figures/index.md

markdown_extensions:
  - attr_list

plugins:
  - search:
      # Words also end at punctuation, but not at a capital or digit, so that folder names and hashes stay whole.
      separator: '[\s\-,:!?=\[\]()"/]+|\.(?!\d)|&[lg]t;'
  - hani-catalog:
      workbench: true  # Its first build fetches 14 MB, with npm and pip.
      # results_dir: results  # Shows saved runs as leaderboards. Add scenarios/leaderboards/index.md to the nav.
      agents: false  # With true, NegMAS's agents play each scenario, and its page shows how they fare.
