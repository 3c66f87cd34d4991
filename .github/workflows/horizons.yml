name: Record Horizons

# Only by hand: this is the one job that asks JPL's service.
on:
  workflow_dispatch:
    inputs:
      set:
        description: The version to record
        default: v0
        required: true

permissions:
  contents: read

concurrency: horizons

jobs:
  record:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    env:
      SET: ${{ inputs.set }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make check
      - run: .venv/bin/skyfacts horizons record --set "$SET"
      # Even after a failure: committing a part lets the next run resume from it.
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: horizons-${{ inputs.set }}
          path: downloads/conformance/horizons-${{ inputs.set }}
      - run: .venv/bin/skyfacts horizons verify
