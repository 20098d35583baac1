# Copy to .gitlab-ci.yml.
# Set DATUM_URL and DATUM_SHA256 as CI/CD variables.
datum:
  image: buildpack-deps:stable-scm
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  before_script:
    - tools=$(mktemp -d)
    - curl -fsSL -o "$tools/datum" "$DATUM_URL"
    - echo "$DATUM_SHA256  $tools/datum" | sha256sum -c
    - chmod +x "$tools/datum"
    - PATH=$tools:$PATH
  script:
    # The target's tip, since an old branch point would have old policies.
    - git fetch origin "$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
    - git archive -o "$tools/base.tar" FETCH_HEAD policy
    - tar -xf "$tools/base.tar" -C "$tools"
    - datum validate --policy "$tools/policy" --format junit >datum.xml
    - datum policy test
    - datum affected --policy "$tools/policy" --from "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --format markdown >affected.md
  artifacts:
    when: always
    expose_as: What this changes
    paths: [affected.md]
    reports:
      junit: datum.xml
