# Publishes this folder on GitHub Pages at each push. Once, in the repository's settings:
# 1. Under Pages, set Source to "GitHub Actions".
# 2. Under Secrets and variables > Actions, add the variable TILELIFE_SOURCE: what pip should
#    install. That is git+ and the address from which you cloned tilelife, or the path of a
#    tilelife wheel that you have committed here.
name: Publish
on:
  push:
    branches: [main, master]
  workflow_dispatch:
permissions:
  contents: read
  id-token: write
  pages: write
concurrency: pages
jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14"
      - id: pages
        uses: actions/configure-pages@v6
      - name: Install tilelife
        env:
          TILELIFE_SOURCE: ${{ vars.TILELIFE_SOURCE }}
        run: pip install "${TILELIFE_SOURCE:?Add this variable, as the top of pages.yml explains.}"
      - name: Build
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
        run: tilelife build . --out _site --url "$SITE_URL"
      - uses: actions/upload-pages-artifact@v5
      - id: deploy
        uses: actions/deploy-pages@v5
