name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # pip clones the checkout
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: bash .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, python: "3.13" }
          - { os: windows-2022, python: "3.12" }
          - { os: macos-15, python: "3.12" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python packaging/bootstrap.py test

  installers:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        # The Linux app needs the C library that it was built with, so this is an old Ubuntu.
        os: [ubuntu-22.04, windows-2022, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress --yes
      - run: python packaging/build.py

      - name: Install and self-test
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes ./dist/*.deb xvfb
          xvfb-run -a slt-explorer --self-test
      - name: Install and self-test
        if: runner.os == 'Windows'
        run: |
          setup=$(echo dist/*-setup.exe)
          MSYS_NO_PATHCONV=1 "$setup" /S
          "$LOCALAPPDATA/Programs/SLT Explorer/slt-explorer.exe" --self-test
      - name: Mount and self-test
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/image"
          "$RUNNER_TEMP/image/SLT Explorer.app/Contents/MacOS/slt-explorer" --self-test

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/slt-explorer[-_]*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [checks, tests, installers]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          cat ./*.sha256 > SHA256SUMS
          rm ./*.sha256
          sha256sum --check SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --generate-notes ./*
