# Splits the suite over four jobs and merges their reports into one comment and
# one status, "AutoQA suite". /autoqa update commits repaired specs.
name: AutoQA suite

on:
  pull_request:
    types: [opened, synchronize, reopened, closed]
  issue_comment:
    types: [created]
  schedule:
    - cron: "17 3 * * *"

permissions:
  contents: write
  pull-requests: write
  statuses: write

jobs:
  shard:
    if: github.event_name != 'issue_comment' || contains(github.event.comment.body, '/autoqa')
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: org/autoqa@v1
        with:
          execution-mode: suite
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
          retries: 1
          staging-url: ${{ vars.STAGING_URL }}
          staging-email: ${{ secrets.STAGING_EMAIL }}
          staging-password: ${{ secrets.STAGING_PASSWORD }}

  merge:
    needs: shard
    # Also after a shard has failed or died: a job that is skipped counts as green.
    if: always() && needs.shard.result != 'skipped'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v8
        continue-on-error: true # the next step reports what is missing
        with:
          pattern: autoqa-reports-*-shard-*
          path: autoqa-shards
      - uses: org/autoqa@v1
        with:
          execution-mode: merge
