name: Author
type: PAUtilityFunction
reserved_value: 0.4
values:
  - {type: AffineFun, slope: 0.025, bias: -0.25}  # Advance
  - {type: AffineFun, slope: 0.1, bias: -0.6}  # Royalty
  - {type: LinearFun, slope: 0.025}  # Marketing
  - type: TableFun  # Film rights
    mapping: {Author: 1.0, Shared: 0.5, Publisher: 0.0}
# Each term is a coefficient, then the power of each score above.
terms:
  - [0.25, [1, 0, 0, 0]]
  - [0.1, [0, 1, 0, 0]]
  - [0.1, [0, 0, 1, 0]]
  - [0.4, [0, 1, 1, 0]]  # Royalty times marketing
  - [0.15, [0, 0, 0, 1]]
