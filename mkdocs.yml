site_name: lstmkit
site_description: The LSTM, with diagrams, equations and numbers, in English and Indonesian

# Students can read the whole site, and the results pages tell what a good written answer finds.
exclude_docs: |
  /en/staff/results-*.md
  /generate/
  /generated/
  /hooks/
  /overrides/

hooks:
  - docs/hooks/exercises.py
  - docs/hooks/drills.py
  - docs/hooks/neighbours.py
  - docs/hooks/search.py

plugins:
  - search:
      separator: '[\s\-,.:;!?()\[\]"“”/=]+'
      fields:
        tags: { boost: 1000 }

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  custom_dir: docs/overrides
  font: false
  favicon: assets/favicon.svg
  logo: assets/favicon.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - navigation.tabs
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-night, name: Dark / Gelap }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/weather-sunny, name: Light / Terang }

extra:
  generator: false
  # Shows the switcher in docs/overrides. A list here would make the theme fetch a sitemap for each language.
  alternate: true
  # Quiz items to leave without a drill.
  no_drills: []

extra_css:
  - assets/katex/katex.min.css
  - assets/site.css

extra_javascript:
  - assets/katex/katex.min.js
  - assets/page.js
  - assets/words.js
  - assets/chart.js
  - assets/explorer.js
  - assets/gradient.js
  - assets/calculator.js
  - assets/mistakes.js
  - assets/drill.js

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - smarty: { smart_dashes: false }
  - toc: { permalink: true, toc_depth: 2 }
  - pymdownx.arithmatex: { generic: true }
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.snippets: { base_path: [docs/generated], check_paths: true }
  - pymdownx.superfences
  - pymdownx.tabbed: { alternate_style: true }

nav:
  - lstmkit: index.md
  - English:
      - Start here: en/index.md
      - Lessons:
          - en/lessons/rnn.md
          - en/lessons/cell-state.md
          - en/lessons/gates.md
          - en/lessons/trace.md
          - en/lessons/layouts.md
          - en/lessons/parameters.md
          - en/lessons/backprop.md
          - en/lessons/gru.md
          - en/lessons/stacking.md
          - en/lessons/forecasting.md
          - en/lessons/text.md
          - en/lessons/inside.md
      - Practice:
          - en/assignments.md
          - en/student-guide.md
          - en/mistakes.md
      - Reference:
          - en/glossary.md
          - en/reading.md
  - Bahasa Indonesia:
      - Mulai di sini: id/index.md
      - Materi:
          - id/lessons/rnn.md
          - id/lessons/cell-state.md
          - id/lessons/gates.md
          - id/lessons/trace.md
          - id/lessons/layouts.md
          - id/lessons/parameters.md
          - id/lessons/backprop.md
          - id/lessons/gru.md
          - id/lessons/stacking.md
          - id/lessons/forecasting.md
          - id/lessons/text.md
          - id/lessons/inside.md
      - Latihan:
          - id/assignments.md
          - id/student-guide.md
          - id/mistakes.md
      - Rujukan:
          - id/glossary.md
          - id/reading.md
  - For staff:
      - Start here: en/staff/index.md
      - Plan and release:
          - en/staff/plan.md
          - en/staff/release.md
          - en/staff/publishing.md
      - Grade:
          - en/staff/grading.md
          - en/staff/gradebooks.md
          - en/staff/gradescope.md
      - Review:
          - en/staff/review.md
          - en/staff/report.md
          - en/staff/leads.md
      - Quiz and final grades:
          - en/staff/quiz.md
          - en/staff/term.md
      - Reference:
          - en/staff/commands.md
          - en/staff/course-file.md
          - en/staff/submissions.md
          - en/staff/output.md
          - en/staff/marking.md
          - en/staff/confinement.md
          - en/staff/viewer.md
          - en/staff/authoring.md
          - en/staff/architecture.md
      - Evidence:
          - en/staff/evidence.md
          - en/staff/speed.md
