# Publishes the app on GitHub Pages. In the repository's settings, set Pages to deploy from GitHub Actions.
name: Publish the app

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/registry
            target
          key: app-${{ hashFiles('Cargo.lock') }}
          restore-keys: app-
      - run: rustup update stable --no-self-update
      - run: web/build
      - name: Put the single file beside the site
        run: cp out/deckpress.html out/app/
      - uses: actions/upload-pages-artifact@v3
        with:
          path: out/app

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
