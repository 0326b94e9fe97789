# A pull request may come from anyone, so this has a read-only token and no secrets.
name: Pull request

on: pull_request

permissions:
  contents: read

concurrency:
  group: pull-request-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    name: Check, compare and preview
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2  # HEAD is the trial merge, and its first parent is the base.
          persist-credentials: false
{% include "install-steps.yml" %}
      # GitHub shows ten annotations of each level, so this also lists them all in the job's summary.
      - name: Annotate problems
        run: hani-catalog check --strict --format github scenarios

      - name: Summarise the change
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: hani-catalog diff HEAD^1 >> "$GITHUB_STEP_SUMMARY"

      # With `results_dir`, this also scores each saved run again.
      - name: Build the site
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: mkdocs build --strict
        env:
          NO_MKDOCS_2_WARNING: "1"
          SITE_URL: http://localhost:8000/  # Where `python -m http.server` serves the unpacked artifact.
          REPO_URL: ${{ github.server_url }}/${{ github.repository }}
          EDIT_URI: edit/${{ github.event.repository.default_branch }}/docs/

      # Warnings fail the build only after its pages are written.
      - name: Keep the site
        if: ${{ !cancelled() && hashFiles('site/index.html') != '' }}
        uses: actions/upload-artifact@v7
        with:
          name: site
          path: site
          retention-days: 14
