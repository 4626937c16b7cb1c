# Tests, builds and self-tests on the three systems. A tag such as v0.3.0 makes a release of it.
name: App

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
  app:
    name: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The app runs on the glibc that it was built with, and on later ones.
          - { system: Linux, runner: ubuntu-latest, container: "debian:12", python: python3 }
          - { system: Windows, runner: windows-latest, python: python }
          - { system: macOS, runner: macos-latest, python: python }
          - { system: macOS-Intel, runner: macos-15-intel, python: python }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    env:
      PYTHON: ${{ matrix.python }}
    steps:
      - if: matrix.system == 'Linux'
        run: |
          apt-get update
          apt-get install -y --no-install-recommends \
            binutils ca-certificates git libpython3.11 python3 python3-venv
      - if: matrix.system == 'Windows'
        run: |
          git config --global core.autocrlf false
          /c/msys64/usr/bin/pacman -Sy --noconfirm --needed mingw-w64-ucrt-x86_64-nsis
      - if: matrix.system != 'Linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/checkout@v5
      - name: Lint
        if: matrix.system == 'Linux'
        run: $PYTHON packaging/run.py lint
      - name: Test
        run: $PYTHON packaging/run.py test
      - name: Build and self-test
        if: ${{ !cancelled() }}
        run: $PYTHON packaging/run.py build
      - name: Self-test the installed package
        if: matrix.system == 'Linux'
        run: |
          dpkg --install dist/*.deb
          QT_QPA_PLATFORM=offscreen /usr/bin/logreg-gui --self-test
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }} # a failed test stops the release, but the build can still be tried
        with:
          name: ${{ matrix.system }}
          path: dist/
          if-no-files-found: error

  wheel:
    name: Wheel and sdist
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - run: sudo apt-get update && sudo apt-get install -y fonts-dejavu-core libegl1 libgl1 libxkbcommon0
      - run: pipx run build
      - name: Self-test away from the checkout
        run: |
          pipx install dist/*.whl
          cd "$RUNNER_TEMP"
          QT_QPA_PLATFORM=offscreen logreg-gui --self-test
      - name: Check the tag against the version
        if: github.ref_type == 'tag'
        run: test "$(logreg-fit --version)" = "Logistic Lab ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v7
        with:
          name: Python
          path: dist/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [app, wheel]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: files
          merge-multiple: true
      - name: Attach the files
        run: |
          (cd files && sha256sum -- *) > SHA256SUMS
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber files/* SHA256SUMS
