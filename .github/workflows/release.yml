# When a version is tagged, this runs the tests and makes the files to hand out, on each system.
# The files are then under "Artifacts" on the page of the run.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

jobs:
  release:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install the system libraries that Qt needs
        if: runner.os == 'Linux'
        run: scripts/setup
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python -m pip install --editable ".[test,package]"
      - run: python -m pytest -n auto --dist worksteal
      - run: python packaging/release.py
      - uses: actions/upload-artifact@v4
        with:
          name: knngui-${{ github.ref_name }}-${{ runner.os }}
          path: dist/
          if-no-files-found: error
