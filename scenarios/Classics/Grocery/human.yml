name: Juice bar
type: LinearAdditiveUtilityFunction
reserved_value: 0.25
weights:
  Apple: 0.15
  Banana: 0.2
  Orange: 0.35
  Watermelon: 0.3
values:
  Apple:
    type: AffineFun
    slope: 0.25
    bias: 0.0
  Banana:
    type: AffineFun
    slope: 0.25
    bias: 0.0
  Orange:
    type: AffineFun
    slope: 0.25
    bias: 0.0
  Watermelon:
    type: AffineFun
    slope: 0.25
    bias: 0.0
