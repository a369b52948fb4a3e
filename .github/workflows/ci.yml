name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container: golang:1.26-bookworm # Debian packages the Chromium that the image ships
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6 # for the linters of the page scripts
        with:
          node-version: 22
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: docker build --tag autoqa .
      - run: docker run --rm autoqa demo
