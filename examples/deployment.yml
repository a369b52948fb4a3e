# Runs when a preview deployment goes live, so that no runner waits for it.
# After editing the description, comment /autoqa run.
name: AutoQA after a deployment

on:
  deployment_status:
  issue_comment:
    types: [created]
  pull_request:
    types: [closed]

permissions:
  contents: write
  deployments: read
  pull-requests: write
  statuses: write

jobs:
  autoqa:
    if: github.event_name != 'issue_comment' || contains(github.event.comment.body, '/autoqa')
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: org/autoqa@v1
        with:
          deployment-environment: Preview*
          staging-email: ${{ secrets.STAGING_EMAIL }}
          staging-password: ${{ secrets.STAGING_PASSWORD }}
