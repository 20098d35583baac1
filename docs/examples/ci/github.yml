# Copy to .github/workflows/datum.yml.
name: Datum
on: pull_request

permissions:
  contents: read
  pull-requests: write

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      # HEAD is the pull request merged into its base, so HEAD^1 is the base.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          persist-credentials: false

      - name: Install datum
        env:
          DATUM_URL: ${{ vars.DATUM_URL }}
          DATUM_SHA256: ${{ vars.DATUM_SHA256 }}
        run: |
          mkdir "$RUNNER_TEMP/bin"
          curl -fsSL -o "$RUNNER_TEMP/bin/datum" "$DATUM_URL"
          echo "$DATUM_SHA256  $RUNNER_TEMP/bin/datum" | sha256sum -c
          chmod +x "$RUNNER_TEMP/bin/datum"
          echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"

      - name: Take the policies from the base branch
        run: git archive HEAD^1 policy | tar -x -C "$RUNNER_TEMP"

      - name: Check every host
        run: datum validate --policy "$RUNNER_TEMP/policy" --format github

      - name: Test the proposed policies
        run: datum policy test

      - name: Describe the change
        run: |
          datum affected --policy "$RUNNER_TEMP/policy" --from HEAD^1 --format markdown >"$RUNNER_TEMP/affected.md"
          cat "$RUNNER_TEMP/affected.md" >>"$GITHUB_STEP_SUMMARY"

      # A fork's token cannot write, so its pull requests get only the summary.
      - name: Comment
        if: github.event.pull_request.head.repo.full_name == github.repository
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.number }}
        run: gh pr comment "$NUMBER" --body-file "$RUNNER_TEMP/affected.md" --edit-last --create-if-none
