name: Publisher
type: PAUtilityFunction
reserved_value: 0.45
values:
  - {type: AffineFun, slope: 0.025, bias: -0.25}  # Advance
  - {type: AffineFun, slope: 0.1, bias: -0.6}  # Royalty
  - {type: LinearFun, slope: 0.025}  # Marketing
  - type: TableFun  # Film rights
    mapping: {Author: 0.0, Shared: 0.6, Publisher: 1.0}
# Each term is a coefficient, then the power of each score above.
terms:
  - [-0.4, [1, 0, 0, 0]]
  - [-0.15, [0, 1, 0, 0]]
  - [0.3, [0, 0, 1, 0]]
  - [-0.3, [0, 1, 1, 0]]  # Royalty times marketing
  - [0.15, [0, 0, 0, 1]]
bias: 0.55
