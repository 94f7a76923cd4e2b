# From a tag such as v0.1.0, builds all that is handed out and attaches it to a draft of a release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  app:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable --no-self-update
      - name: Check that the tag is the version in Cargo.toml
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid --package deckpress | sed 's/.*[#@]//')"
      - run: web/build
      - name: Package the VS Code extension
        run: npm ci && npm run package
        working-directory: editors/vscode
      - uses: actions/upload-artifact@v4
        with:
          name: app
          path: |
            out/deckpress.html
            out/deckpress.vsix
          if-no-files-found: error

  archive:
    needs: app
    strategy:
      matrix:
        include:
          # A program from an older Linux also runs on the newer ones.
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-22.04 }
          - { target: x86_64-pc-windows-gnu, runner: ubuntu-latest }
          - { target: aarch64-apple-darwin, runner: macos-latest }
          - { target: x86_64-apple-darwin, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: app
          path: out
      - run: rustup update stable --no-self-update
      - if: contains(matrix.target, 'windows')
        run: .ci/debian gcc-mingw-w64-x86-64-win32 zip
      - run: .ci/archive ${{ matrix.target }}
        env:
          APP: out/deckpress.html
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: out/release/*
          if-no-files-found: error

  try:
    needs: archive
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-latest }
          - { target: x86_64-pc-windows-gnu, runner: windows-latest }
          - { target: aarch64-apple-darwin, runner: macos-latest }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: unpacked
      - name: Unpack the archive
        working-directory: unpacked
        run: if [ "$RUNNER_OS" = Windows ]; then 7z x ./*.zip; else tar -xzf ./*.tar.gz --strip-components=1; fi
      - run: .ci/first-run "$PWD/unpacked/deckpress"

  draft:
    needs: try
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum deckpress* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes deckpress* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
