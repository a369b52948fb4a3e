# Explores staging every night. Findings become issues, and the team's chat
# hears when one appears or goes.
name: AutoQA exploration

on:
  schedule:
    - cron: "41 2 * * *"
  workflow_dispatch:

permissions:
  contents: write # the history, the issues' screenshots and the map of pages
  issues: write
  statuses: write

# Two runs at once could each open an issue for the same fault.
concurrency:
  group: autoqa-explore

jobs:
  explore:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: org/autoqa@v1
        with:
          execution-mode: explore
          max-pages: 200
          max-time: 10m
          fail-on: never # the issues carry the findings
          issues: true
          notify: ${{ secrets.AUTOQA_WEBHOOK }}
          staging-url: ${{ vars.STAGING_URL }}
          staging-email: ${{ secrets.STAGING_EMAIL }}
          staging-password: ${{ secrets.STAGING_PASSWORD }}
