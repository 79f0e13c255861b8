# Builds the wheels and the workbench, and tries them on each system. A tag also drafts a release with them.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build with zig
        if: runner.os == 'Linux'
        run: make wheel
      - name: Name the folder of libclang
        if: runner.os == 'Windows'
        run: echo 'LIBCLANG_PATH=C:/Program Files/LLVM/bin' >>"$GITHUB_ENV"
      - name: Build with the system's compiler
        if: runner.os != 'Linux'
        env:
          MACOSX_DEPLOYMENT_TARGET: "11.0"
        run: |
          python -m pip install maturin==1.17.0
          python scripts/notices.py wheel LICENSE-NOTICES.txt
          maturin build --release --out target/wheels
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: target/wheels/*.whl
          if-no-files-found: error

  # The page is the same file on every system, so one builds it.
  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: make web
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: |
            target/web/bincube.html
            target/web/NOTICES.txt
          if-no-files-found: error

  try-wheel:
    needs: wheel
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
        python: ["3.10", "3.13"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v5
        with:
          name: wheel-${{ matrix.os }}
          path: dist
      - run: "python -m pip install --only-binary=:all: dist/*.whl"
      - run: python scripts/try_wheel.py

  try-wheel-on-old-glibc:
    needs: wheel
    runs-on: ubuntu-24.04
    container: almalinux:8 # It has glibc 2.28.
    steps:
      - run: dnf install --assumeyes git python3.11 python3.11-pip
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: wheel-ubuntu-24.04
          path: dist
      - run: python3.11 -m venv /tmp/env
      - run: "/tmp/env/bin/pip install --only-binary=:all: dist/*.whl"
      - run: /tmp/env/bin/python scripts/try_wheel.py

  try-page:
    needs: page
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v5
        with:
          name: page
          path: dist
      - run: python -m pip install playwright
      - run: python -m playwright install --with-deps chromium firefox webkit
      - run: python scripts/try_page.py dist/bincube.html chromium firefox webkit

  draft:
    if: github.ref_type == 'tag'
    needs: [try-wheel, try-wheel-on-old-glibc, try-page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --repo "$GITHUB_REPOSITORY" --title "$GITHUB_REF_NAME" --notes ""
        env:
          GH_TOKEN: ${{ github.token }}
