name: Illustrator
type: LinearAdditiveUtilityFunction
reserved_value: 0.45
weights:
  Fee: 0.5
  Deadline: 0.2
  Advance: 0.3
values:
  Fee:
    type: AffineFun
    slope: 0.0002
    bias: -1.2
  Deadline:
    type: QuadraticFun
    a2: -0.01
    a1: 0.32
    bias: -1.56
  Advance:
    type: AffineFun
    slope: 0.02
    bias: 0.0
