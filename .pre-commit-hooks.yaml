# Both read the whole of `scenarios`, or the folders given in `args`: a scenario can be broken by a file
# that is removed, or by one in another folder. They pass over untracked files, which are not in the commit.
- id: hani-catalog-check
  name: check scenarios
  description: Report errors and warnings in negotiation scenarios.
  entry: hani-catalog check --tracked
  args: [--strict]
  language: python
  pass_filenames: false
  always_run: true

- id: hani-catalog-fix
  name: fix scenarios
  description: Make the mechanical repairs after which NegMAS reads what was meant.
  entry: hani-catalog check --fix --tracked
  language: python
  pass_filenames: false
  always_run: true
