name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  checks:
    uses: ./.github/workflows/ci.yaml

  downloads:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/in-debian scripts/check-downloads
      - run: scripts/in-debian scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: build/packages/ringout*

  macos:
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: scripts/check-downloads macos
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: build/packages/ringout*

  publish:
    needs: [checks, downloads, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: build/packages
          merge-multiple: true
      - run: scripts/publish image ghcr.io
      # Last, because it is the one step that cannot be repeated.
      - run: scripts/publish release

  demo:
    needs: [checks, downloads]
    runs-on: ubuntu-24.04
    environment: github-pages
    permissions:
      contents: read
      pages: write
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: downloads
          path: build/packages
      - run: scripts/publish page build/site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site
      - uses: actions/deploy-pages@v4
