name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
    inputs:
      publish:
        description: Publish the website to GitHub Pages if the checks pass
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      EVALKIT_BROWSER: google-chrome # the runner has it already
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: bash .ci/run
      - if: inputs.publish
        run: python3 tools/run.py python tools/website.py
      - if: inputs.publish
        uses: actions/upload-pages-artifact@v5
        with:
          path: site

  # The README's test command, with the oldest and the newest Python that we support.
  systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python tools/run.py test
      - run: python tools/run.py test tests/slow

  # A job of its own, so that the project's code never runs with these permissions.
  # It needs Settings > Pages > Source set to "GitHub Actions".
  publish:
    if: inputs.publish
    needs: [check, systems]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
