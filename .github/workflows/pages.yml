# Publishes the manual, with the two demos beside it. First set Settings > Pages > Source to "GitHub Actions".
name: Publish the manual and the demos

on: workflow_dispatch

permissions:
  contents: read

concurrency: pages

jobs:
  export:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python dev.py export --platform web
      - run: python dev.py export farm --platform web
      - run: python dev.py site
      - name: Add the demos, without their zips for itch.io
        run: |
          rm build/demo/index.zip build/farm/index.zip
          mv build/demo build/farm build/site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site

  publish:
    needs: export
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
