# Runs the binary in a step of its own, where it has the project's tools and the
# runner's localhost. The comment, the status and the outputs are the same.
name: AutoQA without a container

on:
  pull_request:
    types: [opened, synchronize, edited, reopened, ready_for_review, labeled, closed]

permissions:
  contents: write
  pull-requests: write
  statuses: write

jobs:
  autoqa:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    outputs:
      verdict: ${{ steps.autoqa.outputs.verdict }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install AutoQA
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd "$RUNNER_TEMP"
          gh release download --repo org/autoqa --pattern autoqa_linux_amd64.tar.gz --pattern checksums.txt
          sha256sum --check --ignore-missing checksums.txt
          tar -xzf autoqa_linux_amd64.tar.gz autoqa
      - id: autoqa
        env:
          GITHUB_TOKEN: ${{ github.token }}
          STAGING_URL: ${{ vars.STAGING_URL }}
          STAGING_EMAIL: ${{ secrets.STAGING_EMAIL }}
          STAGING_PASSWORD: ${{ secrets.STAGING_PASSWORD }}
          AUTOQA_EXECUTION_MODE: all
        run: exec "$RUNNER_TEMP/autoqa" # exec lets a cancellation reach it
      - name: Upload the report, which a run step cannot do
        if: always() && steps.autoqa.outputs.report_path != ''
        uses: actions/upload-artifact@v7
        with:
          name: autoqa-report
          path: ${{ steps.autoqa.outputs.report_path }}
