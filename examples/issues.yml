# Runs the steps of an issue labelled qa-this, says whether the fault is
# reproduced, and opens a pull request with the spec once the steps pass.
name: AutoQA issues

on:
  issues:
    types: [labeled, closed]
  issue_comment:
    types: [created]

permissions:
  contents: write # the spec's branch and the screenshots
  issues: write # the comment
  pull-requests: write # the spec's pull request

jobs:
  autoqa:
    if: ${{ !github.event.issue.pull_request && (contains(github.event.issue.labels.*.name, 'qa-this') || contains(github.event.comment.body, '/autoqa')) }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency: autoqa-${{ github.event.issue.number }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: org/autoqa@v1
        with:
          staging-url: ${{ vars.STAGING_URL }}
          staging-email: ${{ secrets.STAGING_EMAIL }}
          staging-password: ${{ secrets.STAGING_PASSWORD }}
