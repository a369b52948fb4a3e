# Commits with a GitHub App's token, so that the repository's other checks start
# on AutoQA's commit, and has GitHub sign it. The app needs write access to
# contents, pull requests and commit statuses.
name: AutoQA as an app

on:
  pull_request:
    types: [opened, synchronize, edited, reopened, ready_for_review, labeled, closed]

permissions:
  contents: read

jobs:
  autoqa:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - id: app
        if: github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]'
        uses: actions/create-github-app-token@v3
        with:
          app-id: ${{ vars.AUTOQA_APP_ID }}
          private-key: ${{ secrets.AUTOQA_APP_KEY }}
      - uses: org/autoqa@v1
        with:
          qa-github-token: ${{ steps.app.outputs.token || github.token }}
          sign-commits: true
          staging-url: ${{ vars.STAGING_URL }}
          staging-email: ${{ secrets.STAGING_EMAIL }}
          staging-password: ${{ secrets.STAGING_PASSWORD }}
