# Copy this to .github/workflows/client.yml, keep the job that you need, and put your own test command after the `--`.
# It expects Understudy among the devDependencies of your package.json.
name: client
on: [push, pull_request]

jobs:
  robot:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm ci
      - run: node_modules/.bin/understudy exec --matrix --trace trace.html -- python3 python/client.py
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: robot-traces
          path: trace.*.html

  studio:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm ci
      - run: node_modules/.bin/understudy exec --protocol ui-preview --matrix --trace trace.html -- node studio/smoke.mjs
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: studio-traces
          path: trace.*.html
