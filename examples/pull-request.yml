# Runs the steps in each pull request's description, commits them as a spec,
# and comments with screenshots. Require the status "AutoQA" to gate on it.
name: AutoQA

on:
  pull_request:
    types: [opened, synchronize, edited, reopened, ready_for_review, labeled, closed]
  issue_comment:
    types: [created]

permissions:
  contents: write # the spec and the screenshots
  pull-requests: write # the comment
  statuses: write # the status

jobs:
  autoqa:
    if: github.event_name == 'pull_request' || contains(github.event.comment.body, '/autoqa')
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency: autoqa-${{ github.event.number || github.event.issue.number }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: org/autoqa@v1
        with:
          staging-url: ${{ vars.STAGING_URL }} # or url in autoqa.yaml
          staging-email: ${{ secrets.STAGING_EMAIL }}
          staging-password: ${{ secrets.STAGING_PASSWORD }}
          openai-api-key: ${{ secrets.OPENAI_API_KEY }} # optional, for vague steps
