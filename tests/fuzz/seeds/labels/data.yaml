nc: 2
names: ['acme', "b"]
names:
  0: acme
  - b
