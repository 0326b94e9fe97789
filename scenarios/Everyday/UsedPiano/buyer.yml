name: Buyer
type: LinearAdditiveUtilityFunction
reserved_value: 0.3
weights:
  Price: 1.0
values:
  Price:
    type: AffineFun
    slope: -0.0005
    bias: 1.5
