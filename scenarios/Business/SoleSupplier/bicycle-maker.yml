name: Bicycle maker
type: LinearAdditiveUtilityFunction
reserved_value: 0.12
weights:
  Price: 0.3
  Commitment: 0.1
  Payment: 0.25
  Lead time: 0.15
  Warranty: 0.2
values:
  Price:
    type: AffineFun
    slope: -0.0125
    bias: 3.75
  Commitment:
    type: TableFun
    mapping: {2000: 1.0, 3000: 0.85, 4000: 0.55, 5000: 0.0}
  Payment:
    type: TableFun
    mapping: {15: 0.0, 30: 0.3, 60: 0.8, 90: 1.0}
  Lead time:
    type: TableFun
    mapping: {4: 1.0, 8: 0.75, 12: 0.35, 16: 0.0}
  Warranty:
    type: TableFun
    mapping: {1: 0.0, 2: 0.75, 3: 1.0}
