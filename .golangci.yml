version: "2"
run:
  timeout: 20m
linters:
  default: standard
  enable:
    - errorlint
    - nilerr
    - unconvert
    - unparam
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
