# Steps that run the project's own commands and read its email. The binary runs in a
# step of its own, where it has the project's tools. See docs/services.md.
name: AutoQA with commands and email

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
    services:
      mailpit:
        image: axllent/mailpit:v1.30.1
        ports: ["1025:1025", "8025:8025"]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Build and start the app
        env:
          SMTP_URL: smtp://localhost:1025
        run: |
          npm ci
          npm start &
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
          STAGING_URL: http://localhost:3000
          STAGING_EMAIL: ${{ secrets.STAGING_EMAIL }}
          STAGING_PASSWORD: ${{ secrets.STAGING_PASSWORD }}
          AUTOQA_MAIL_URL: http://localhost:8025
        run: exec "$RUNNER_TEMP/autoqa" # exec lets a cancellation reach it
      - name: Upload the report, which a run step cannot do
        if: always() && steps.autoqa.outputs.report_path != ''
        uses: actions/upload-artifact@v7
        with:
          name: autoqa-report
          path: ${{ steps.autoqa.outputs.report_path }}
