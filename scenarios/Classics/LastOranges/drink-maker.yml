name: Drink maker
type: LinearAdditiveUtilityFunction
reserved_value: 0.4
weights:
  Peel: 0.05
  Juice: 0.65
  Bill: 0.3
values:
  Peel:
    type: AffineFun
    slope: -0.01
    bias: 1.0
  Juice:
    type: AffineFun
    slope: -0.01
    bias: 1.0
  Bill:
    type: AffineFun
    slope: 0.00005
    bias: 0.0
