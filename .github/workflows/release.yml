# Builds the release files, tests them on each platform, and attaches them to a draft release. See docs/release.md.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    # The toolchains are Debian's, and the chroot with Swift and Wine needs mounts.
    container:
      image: rust:1.95-bookworm
      options: --privileged
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
      - name: Prepare the container
        run: |
          git config --global --add safe.directory "$PWD"
          apt-get update && apt-get install -y python3-venv
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: make dist-tools
      - run: make dist TARGETS=all
      - run: make test-dist
      - run: make test-reproducible TARGETS=all
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - {runner: macos-15, target: aarch64-apple-darwin}
          - {runner: macos-15-intel, target: x86_64-apple-darwin}
          - {runner: windows-2025, target: x86_64-pc-windows-gnu}
          - {runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - name: Keep the line endings
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - uses: actions/setup-go@v5
        with:
          go-version: '1.26'
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - name: Install the shell tools that the tests use
        if: runner.os == 'macOS'
        run: |
          brew install bash coreutils gnu-tar pkgconf
          for package in coreutils gnu-tar; do echo "$(brew --prefix $package)/libexec/gnubin"; done >>"$GITHUB_PATH"
      - name: Install make
        if: runner.os == 'Windows'
        run: choco install make
      - run: make test-dist TARGETS=${{ matrix.target }}
      - name: Install Rust
        run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      # With CI set, a test that needs the Python client would fail in place of being skipped.
      - run: env -u CI make test-platform

  draft:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes '' --repo "$GITHUB_REPOSITORY" dist/*
        env:
          GH_TOKEN: ${{ github.token }}
