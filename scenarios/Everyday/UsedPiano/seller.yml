name: Seller
type: LinearAdditiveUtilityFunction
reserved_value: 0.25
weights:
  Price: 1.0
values:
  Price:
    type: AffineFun
    slope: 0.0005
    bias: -0.5
