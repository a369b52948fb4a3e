# Made from config.Settings and the table of outputs: go test ./internal/action -run Manifest -update
# The binary applies the defaults. One given here would win over autoqa.yaml and the environment.
name: AutoQA
description: Performs the test steps in a pull request's description in a browser, and commits them as a test.
branding:
  icon: check-circle
  color: green
inputs:
  staging-url:
    description: "The site under test."
  compare-url:
    description: "The base deployment, on which each flow also runs."
  origins:
    description: "Further origins that steps may name and secrets may be typed on, such as single sign-on."
  disposable:
    description: "Let steps that no person approved send requests that write. Default: false."
  staging-email:
    description: "The test account's email address or user name."
  staging-password:
    description: "The test account's password."
  staging-totp:
    description: "The secret behind the test account's one-time codes."
  basic-auth:
    description: "HTTP basic authentication for the site, as user:password."
  headers:
    description: "Headers sent to the site only, one Name: value on each line."
  storage-state:
    description: "A file of cookies and storage, in Playwright's format, that each flow starts from."
  mail-url:
    description: "The Mailpit that receives the site's email."
  mail-auth:
    description: "Mailpit's basic authentication, as user:password."
  timeout:
    description: "The longest that one step waits for a busy page. Default: 30s."
  screenshots:
    description: "Which steps get a picture; artifact keeps pictures out of the comment. Choices: auto, all, failures, artifact, off. Default: auto."
  mask:
    description: "CSS selectors of regions kept out of pictures, snapshots and prompts."
  video:
    description: "Record a video of each flow. Default: false."
  test-directory:
    description: "The folder of the specs. Default: tests/autoqa."
  fixtures-directory:
    description: "The folder that uploads come from; by default, fixtures in the test directory."
  report-directory:
    description: "The folder that reports are written to. Default: autoqa-report."
  openai-api-key:
    description: "The key of the model that settles vague steps; everyday steps need none."
  openai-base-url:
    description: "Any OpenAI-compatible endpoint."
  openai-model:
    description: "The model, as provider/model. Default: openai/gpt-6-luna."
  vision:
    description: "Also show the model a masked screenshot. Default: false."
  model-max-calls:
    description: "The most calls to the model in one run. Default: 60."
  model-max-tokens:
    description: "The most model tokens in one run. Default: 300000."
  model-max-time:
    description: "The longest that one run waits for the model in all. Default: 10m."
  tier:
    description: "Run only the specs of these tiers. Choices: A, B, C."
  area:
    description: "Run only the specs of these areas."
  workers:
    description: "How many specs run at once; by default, it follows the number of cores."
  shard:
    description: "Run one part of the suite, such as 2/4."
  retries:
    description: "How often a spec that stops is tried again; a later pass is reported as flaky. Default: 0."
  update:
    description: "Rewrite the specs whose targets were found again. Default: false."
  reuse-login:
    description: "Log in once for each account, where a flow is not about logging in. Default: false."
  max-pages:
    description: "The most pages that are explored. Default: 100."
  max-time:
    description: "The longest that a site is explored. Default: 5m."
  load-budget:
    description: "An explored page that takes longer to load is slow. Default: 2.5s."
  forms:
    description: "Also try empty, overlong and markup values in forms; those that write need a disposable site. Default: false."
  fail-on:
    description: "The least severity at which a confident finding fails the run. Choices: high, medium, low, never. Default: low."
  asset-origins:
    description: "Further origins from which explored pages may load scripts, styles, images and data."
  qa-github-token:
    description: "The token for GitHub's API and for pushes."
    default: ${{ github.token }}
  execution-mode:
    description: "What to run: the description's flows, the stored specs, both, a merge of shards' reports, an exploration, suggested flows, or a search for gaps. Choices: generate, suite, all, merge, explore, auto-criteria, gap-analysis, gap-driven. Default: generate."
  pr-body:
    description: "Text to read instead of the pull request's description."
  target-repo-path:
    description: "The project's folder within the workspace. Default: .."
  git-user-name:
    description: "The name on the bot's commits. Default: AutoQA Bot."
  git-user-email:
    description: "The address on the bot's commits. Default: 41898282+github-actions[bot]@users.noreply.github.com."
  create-pr:
    description: "Send specs to a pull request of their own. Default: false."
  commit:
    description: "Commit the specs of flows that pass; if not, the comment shows them. Default: true."
  sign-commits:
    description: "Commit through GitHub's API, which signs in the name of the token's holder. Default: false."
  export:
    description: "Also commit each spec as a Playwright test in these languages. Choices: typescript, python."
  pr-number:
    description: "The pull request to test, for an event that names none."
  status-name:
    description: "The name of the commit status; give each AutoQA job on a pull request its own."
  keep-screenshots:
    description: "Keep the comment's screenshots when the pull request is closed. Default: false."
  upload-report:
    description: "Upload the report as an artifact of the run. Default: true."
  shard-reports:
    description: "The folder in the workspace that holds the reports to merge. Default: autoqa-shards."
  deployment-environment:
    description: "Test the commit's deployment to this environment; * stands for any text."
  wait-for-deployment:
    description: "The longest wait for that deployment. Default: 10m."
  wait-for-site:
    description: "The longest wait for the site to answer. Default: 1m."
  time-limit:
    description: "Stop testing after this long, and report what was done."
  action-ref:
    description: "Accepted and ignored."
  auto-criteria-fallback:
    description: "Suggest flows for every pull request that has no block. Default: false."
  auto-criteria-mode:
    description: "With auto, suggested flows need no approval if each reaches the threshold. Choices: suggest, auto. Default: suggest."
  auto-criteria-threshold:
    description: "That threshold: a confidence from 0 to 100. Default: 85."
  auto-criteria-approval:
    description: "How a person with write access approves suggested flows. Choices: reaction, comment, label. Default: reaction."
  gap-analysis-scope:
    description: "Look for gaps on the pull request's pages or on the whole site; auto is pr on a pull request's events. Choices: auto, pr, full. Default: auto."
  history:
    description: "Keep a record of each run outside pull requests on refs/autoqa/history; notify and dashboard-directory imply it. Default: false."
  series:
    description: "The name under which runs are compared; by default, the workflow, the job and the branch."
  notify:
    description: "Webhooks that hear of a change of state, one on each line."
  dashboard-directory:
    description: "The folder that the dashboard is written to."
  issues:
    description: "Keep an issue for each finding and failing spec of a run outside pull requests. Default: false."
  max-issues:
    description: "The most issues that one run opens. Default: 5."
outputs:
  verdict:
    description: "pass, fail, blocked, error or invalid."
  tests_failed:
    description: "true unless the verdict is pass."
  test_generated:
    description: "true if a spec was written or rewritten."
  error:
    description: "Why the run did not pass."
  commit:
    description: "The commit that AutoQA added to the branch."
  flow_name:
    description: "The name of the first flow that did not pass, or else of the first."
  tier:
    description: "That flow's tier."
  area:
    description: "That flow's area."
  etag:
    description: "That flow's ETag."
  test_file_path:
    description: "That flow's spec, relative to the workspace."
  screenshot_path:
    description: "That flow's last screenshot, relative to the workspace."
  generation_metadata:
    description: "JSON: that flow's block and steps."
  test_results:
    description: "JSON: success, time, and counts of steps and retries."
  dashboard_results:
    description: "JSON: a summary, a test case for each flow, and the gaps."
  grade:
    description: "PASS, FAIL or PARTIAL, for a change that had the label or suggested flows."
  criteria:
    description: "JSON: the suggested flows, until they are approved."
  auto_criteria_results:
    description: "JSON: what came of each approved flow."
  gap_analysis_results:
    description: "JSON: the pages and test ids that specs do and do not touch."
  report_path:
    description: "The report's folder, relative to the workspace."
  report_url:
    description: "The page of the report's artifact."
runs:
  using: docker
  image: Dockerfile
