name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - {python: "3.11", constraints: .ci/oldest.txt}
          - {python: "3.13"}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: matrix.constraints
        run: echo "PIP_CONSTRAINT=$PWD/${{ matrix.constraints }}" >> "$GITHUB_ENV"
      - run: .ci/run
