name: Baker
type: LinearAdditiveUtilityFunction
reserved_value: 0.25
weights:
  Apple: 0.45
  Banana: 0.3
  Orange: 0.2
  Watermelon: 0.05
values:
  Apple:
    type: AffineFun
    slope: -0.25
    bias: 1.0
  Banana:
    type: AffineFun
    slope: -0.25
    bias: 1.0
  Orange:
    type: AffineFun
    slope: -0.25
    bias: 1.0
  Watermelon:
    type: AffineFun
    slope: -0.25
    bias: 1.0
