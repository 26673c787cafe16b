# To leave a chapter out, delete its line here and keep its file. To reorder, move the lines.
format: jb-book
root: book/index
defaults:
  titlesonly: false # the sidebar lists the open chapter's sections
parts:
  - caption: Chapters
    numbered: 1
    chapters:
      - file: book/01-the-problem
      - file: book/02-matrix-form
      - file: book/03-least-squares
      - file: book/04-convexity
      - file: book/05-prediction
      - file: book/06-r-squared
      - file: book/07-uncertainty
      - file: book/08-case-studies
      - file: book/09-accuracy
      - file: book/10-choosing-a-model
      - file: book/11-why-least-squares
  - caption: Reference
    chapters:
      - file: book/notation
      - file: book/departures
      - file: book/credits
