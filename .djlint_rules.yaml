- rule:
    name: S001
    message: Lines are as short as Python's, 100 characters.
    patterns:
      - '[^\n]{101,}'
