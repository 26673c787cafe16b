# The course's name, term and teacher, as the book, the slides and exam papers show them.
title: "Linear Regression"
term: "" # such as "Autumn 2030"
author: ""
copyright: "" # follows a © at the foot of each page of the book

# The build reads only the pages in _toc.yml. These folders are not even listed: they are large,
# or hold answers and students' work.
exclude_patterns:
  [.*, autograded, autograder, data, demo, downloads, exams, exercises, feedback, problems, reports,
   solutions, submitted, tests, venv]

execute:
  execute_notebooks: inline # lets {eval} put a computed result in a sentence
  eval_regex: "[\\s\\S]+"
  timeout: 300
  show_tb: true
  stderr_output: warn

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath, smartquotes]

sphinx:
  config:
    # Jupyter Book's own list, less its theme and the extensions that call other hosts, plus ours.
    extensions:
      [myst_nb, jupyter_book, sphinx_external_toc, sphinx_design, sphinx_copybutton, sphinx_proof,
       sphinx_exercise, sphinx.ext.githubpages, autograder.book.extension]
    use_jupyterbook_latex: false
    language: en
    myst_heading_anchors: 3
    nb_render_markdown_format: myst
    nb_merge_streams: true
    numfig_format: {figure: "Figure %s"}
    html_theme: linreg
    html_theme_options: {}
    html_secnumber_suffix: "\u2002"
    html_copy_source: false
    html_use_index: false
    html_domain_indices: false
