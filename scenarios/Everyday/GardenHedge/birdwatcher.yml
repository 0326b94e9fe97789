name: Birdwatcher
type: LinearAdditiveUtilityFunction
reserved_value: 0.45
weights:
  Height: 0.55
  Trims: 0.1
  Cost: 0.35
values:
  Height:
    type: GaussianFun
    center: 300
    sigma: 70
  Trims:
    type: AffineFun
    slope: -0.25
    bias: 1.0
  Cost:
    type: AffineFun
    slope: 0.01
    bias: 0.0
