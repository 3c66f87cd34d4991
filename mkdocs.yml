# `skyfacts site` copies this file and docs/ into a staged folder, adds the pages that it renders from
# site_src/pages/, and runs MkDocs there. Running MkDocs here would miss those pages.
site_name: skyfacts
site_url: !ENV [SKYFACTS_SITE_URL, null]
site_description: A benchmark of questions about the sky that a calculation settles, published with its evidence.
copyright: Code and data under the MIT licence, apart from GeoNames’ towns (CC BY 4.0). skyfacts measures calculation, and makes no claim for astrology.

theme:
  name: material
  custom_dir: site_src/overrides
  # Web fonts would be a third-party request, and so would a repo_url.
  font: false
  icon:
    logo: material/orbit
  favicon: assets/favicon.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - navigation.tabs
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Switch to the dark theme}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/white-balance-sunny, name: Switch to the light theme}

extra:
  generator: false
  repository: !ENV [SKYFACTS_REPOSITORY, null]

extra_css:
  - assets/theme.css
  - assets/home.css
  - assets/tables.css
  - assets/widgets.css
  - assets/scoring.css

extra_javascript:
  - {path: assets/site.js, type: module}

plugins:
  # By default a word keeps the bracket or the quotation mark before it, and is then not found.
  - search: {separator: '[\s\-,;=/()\[\]"“”]+'}

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - tables
  - toc: {permalink: true}
  - pymdownx.highlight: {pygments_lang_class: true}
  - pymdownx.superfences

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

not_in_nav: |
  /results/*
  /engines/*

nav:
  - Home: index.md
  - Questions:
      - Version 0: questions/v0.md
      - Version 1: questions/v1.md
      - Version 2: questions/v2.md
      - Version 3: questions/v3.md
  - Score:
      - Score in the browser: score-in-browser.md
      - Try it in a chat: chat.md
  - Results:
      - Results: results.md
      - Engines: engines.md
      - Baselines: baselines.md
      - Submit a result: submit.md
  - Evidence:
      - Why trust the key?: trust.md
      - Method: method.md
      - Version 1: version-1.md
      - Version 2: version-2.md
      - Version 3: version-3.md
      - Conformance: conformance.md
      - Second opinions: second-opinions.md
      - Performance: performance.md
      - Limits: limits.md
      - Errata: errata.md
  - Downloads:
      - Downloads: downloads.md
      - File formats: formats.md
      - Datasheet: datasheet.md
  - Manual:
      - Install: install.md
      - Run a model: run.md
      - Test your engine: test-an-engine.md
      - Likely causes: findings.md
      - Score your replies: score.md
      - Compare models: compare.md
      - Scoring rules: scoring.md
      - Private sets: private-sets.md
      - Train and gate: training.md
      - Harnesses: harnesses.md
      - Fact checker: fact-checker.md
      - Python API: python.md
  - Project:
      - Contributing: contributing.md
      - Publishing: publishing.md
      - Checking against Horizons: horizons.md
      - Credits: credits.md
