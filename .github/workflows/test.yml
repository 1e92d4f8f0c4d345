name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11" }
          - { os: ubuntu-latest, python: "3.14" }
          - { os: windows-latest, python: "3.13" }
          - { os: macos-latest, python: "3.13" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      HEARTSTRINGS_CACHE: ${{ github.workspace }}/build/cache
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - name: Keep Godot, its templates and the runtimes' Pythons between runs
        uses: actions/cache@v4
        with:
          path: build/cache
          key: ${{ runner.os }}-${{ hashFiles('**/tooling/godot.py', '**/tooling/interpreter.py') }}
      - run: python dev.py test
