# Suggests flows for each pull request that has no steps, and lists the site's gaps once a week.
name: AutoQA suggestions

on:
  pull_request:
    types: [opened, synchronize, edited, reopened, labeled, closed]
  issue_comment:
    types: [created]
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: write # approved specs, and the screenshots
  pull-requests: write # the report and the proposal
  statuses: write

jobs:
  autoqa:
    if: github.event_name != 'issue_comment' || contains(github.event.comment.body, '/autoqa')
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency: autoqa-${{ github.event.number || github.event.issue.number }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: org/autoqa@v1
        with:
          execution-mode: ${{ github.event_name == 'schedule' && 'gap-analysis' || 'generate' }}
          auto-criteria-fallback: true
          auto-criteria-approval: comment # /autoqa approve
          staging-url: ${{ vars.STAGING_URL }} # it must run the change
          compare-url: ${{ vars.BASE_URL }} # optional: a site that does not
          staging-email: ${{ secrets.STAGING_EMAIL }}
          staging-password: ${{ secrets.STAGING_PASSWORD }}
