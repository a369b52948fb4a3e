# Starts the app on the runner and tests it there, in the merge queue too.
name: AutoQA on localhost

on:
  pull_request:
    types: [opened, synchronize, edited, reopened, ready_for_review, labeled, closed]
  merge_group:

permissions:
  contents: write
  pull-requests: write
  statuses: write

jobs:
  autoqa:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
      - name: Start the app where the action's container can reach it
        run: |
          npm ci
          npm run dev -- --host 0.0.0.0 --port 3000 &
      - uses: org/autoqa@v1
        with:
          execution-mode: all
          staging-url: http://localhost:3000
          wait-for-site: 2m
          staging-email: ${{ secrets.STAGING_EMAIL }}
          staging-password: ${{ secrets.STAGING_PASSWORD }}
