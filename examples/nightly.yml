# Replays the suite every night, keeps an issue for each spec that fails, tells the
# team's chat of changes, and publishes the dashboard. Set the Pages source to GitHub Actions.
name: AutoQA nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions: {}

concurrency:
  group: autoqa-nightly

jobs:
  suite:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write # the history and the issues' screenshots
      issues: write
      statuses: write
    outputs:
      drawn: ${{ steps.upload.outcome == 'success' }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: org/autoqa@v1
        with:
          execution-mode: suite
          retries: 1
          issues: true
          notify: ${{ secrets.AUTOQA_WEBHOOK }}
          dashboard-directory: autoqa-dashboard
          staging-url: ${{ vars.STAGING_URL }}
          staging-email: ${{ secrets.STAGING_EMAIL }}
          staging-password: ${{ secrets.STAGING_PASSWORD }}
      - id: upload
        if: ${{ !cancelled() && hashFiles('autoqa-dashboard/index.html') != '' }}
        uses: actions/upload-pages-artifact@v4
        with:
          path: autoqa-dashboard

  publish:
    needs: suite
    if: ${{ !cancelled() && needs.suite.outputs.drawn == 'true' }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
