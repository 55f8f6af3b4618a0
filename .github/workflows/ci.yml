name: CI

on:
  push:
  pull_request:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    if: github.event_name == 'push' || github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # Sanitizers need ptrace, and to switch address randomisation off.
      options: --cap-add SYS_PTRACE --security-opt seccomp=unconfined
    timeout-minutes: 45
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: findings
          path: build/fuzzing/findings

  nightly:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --cap-add SYS_PTRACE --security-opt seccomp=unconfined
    timeout-minutes: 300
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      # Each night goes on from the inputs that the last one found.
      - uses: actions/cache/restore@v4
        with:
          path: |
            build/fuzzing/found
            build/cache/libxml2
          key: fuzzing-${{ github.run_id }}
          restore-keys: fuzzing-
      - run: ci/nightly 600
      - if: always()
        uses: actions/cache/save@v4
        with:
          path: |
            build/fuzzing/found
            build/cache/libxml2
          key: fuzzing-${{ github.run_id }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: findings
          path: build/fuzzing/findings
