name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          # The compatibility check builds earlier releases from the history.
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/in-debian bash .ci/run
