name: check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      # The reference versions of the compiler, clang-format and clang-tidy.
      image: debian:12
      # The default profile forbids `setarch -R`, without which the sanitizers may not start.
      options: --init --security-opt seccomp=unconfined
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install --yes bzip2 ca-certificates
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
