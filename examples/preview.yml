# Waits for the pull request's preview deployment, then runs the description's
# steps and the stored specs against it.
name: AutoQA on the preview

on:
  pull_request:
    types: [opened, synchronize, edited, reopened, ready_for_review, labeled, closed]

permissions:
  contents: write
  deployments: read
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
      - uses: org/autoqa@v1
        with:
          execution-mode: all
          deployment-environment: Preview*
          staging-email: ${{ secrets.STAGING_EMAIL }}
          staging-password: ${{ secrets.STAGING_PASSWORD }}
          headers: | # only for a protected preview
            x-vercel-protection-bypass: ${{ secrets.VERCEL_AUTOMATION_BYPASS_SECRET }}
