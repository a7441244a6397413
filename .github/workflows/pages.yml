# Publishes the article on GitHub Pages. In the repository's settings, set Pages > Source to "GitHub Actions".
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
        run: pip install .
      - name: Build
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
        run: tilelife build content --out _site --url "$SITE_URL"
      - uses: actions/upload-pages-artifact@v5
      - id: deploy
        uses: actions/deploy-pages@v5
