name: Motor maker
type: LinearAdditiveUtilityFunction
reserved_value: 0.68
weights:
  Price: 0.45
  Commitment: 0.25
  Payment: 0.07
  Lead time: 0.15
  Warranty: 0.08
values:
  Price:
    type: AffineFun
    slope: 0.0125
    bias: -2.75
  Commitment:
    type: TableFun
    mapping: {2000: 0.0, 3000: 0.4, 4000: 0.75, 5000: 1.0}
  Payment:
    type: TableFun
    mapping: {15: 1.0, 30: 0.8, 60: 0.4, 90: 0.0}
  Lead time:
    type: TableFun
    mapping: {4: 0.0, 8: 0.55, 12: 0.85, 16: 1.0}
  Warranty:
    type: TableFun
    mapping: {1: 1.0, 2: 0.65, 3: 0.0}
