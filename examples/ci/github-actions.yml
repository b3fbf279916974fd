# Copy this to .github/workflows/client.yml, and put your own test command after the `--`.
# It expects Understudy among the devDependencies of your package.json.
name: client
on: [push, pull_request]

jobs:
  robot:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        include:
          - { dialect: spec, clock: fast, faults: "" }
          - { dialect: engine, clock: fast, faults: "crlf,half-written=20" }
          - { dialect: engine, clock: real, faults: slow-start }
    env:
      UNDERSTUDY_DIALECT: ${{ matrix.dialect }}
      UNDERSTUDY_CLOCK: ${{ matrix.clock }}
      UNDERSTUDY_FAULT: ${{ matrix.faults }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm ci
      - run: node_modules/.bin/understudy exec --lint fail --journal journal.jsonl -- python3 client.py
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: journal-${{ strategy.job-index }}
          path: journal.jsonl
