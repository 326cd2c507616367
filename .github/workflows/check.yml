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
      # What the next two actions need. The scripts install the rest.
      - run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  macos:
    runs-on: macos-15
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: brew bundle --file tools/setup/Brewfile && brew install googletest libvterm
      - name: Build, and search the same nodes as everywhere
        run: |
          tools/run bench | tail -n 1 | cut -d ' ' -f 1 | diff tests/data/bench-signature.txt -
          tools/run verify tests/data/release-1.0/tables
      - name: Referee a match
        run: tools/run match -engine name=a -engine name=b -each nodes=2000 -rounds 4 -concurrency 2
      - name: Run the tests that need nothing of Linux
        run: |
          source tools/setup/common.sh
          tests=(eval_tests rules_tests search_tests tables_tests record_tests)
          cmake --preset release -DMEREL_BUILD_TESTS=ON
          cmake --build build --target "${tests[@]}"
          ctest --test-dir build --output-on-failure --no-tests=error --tests-regex "^($(IFS='|' && echo "${tests[*]}"))\$"
