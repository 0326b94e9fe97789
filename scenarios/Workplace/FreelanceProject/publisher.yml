name: Publisher
type: LinearAdditiveUtilityFunction
reserved_value: 0.45
weights:
  Fee: 0.45
  Deadline: 0.45
  Advance: 0.1
values:
  Fee:
    type: AffineFun
    slope: -0.0002
    bias: 2.2
  Deadline:
    type: QuadraticFun
    a2: -0.01
    a1: 0.12
    bias: 0.64
  Advance:
    type: AffineFun
    slope: -0.02
    bias: 1.0
