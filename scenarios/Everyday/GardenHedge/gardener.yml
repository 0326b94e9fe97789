name: Gardener
type: LinearAdditiveUtilityFunction
reserved_value: 0.45
weights:
  Height: 0.6
  Trims: 0.25
  Cost: 0.15
values:
  Height:
    type: TrapezoidalFun
    start: 60
    rise_end: 140
    fall_start: 200
    end: 340
  Trims:
    type: QuadraticFun
    a2: -0.0625
    a1: 0.5
  Cost:
    type: AffineFun
    slope: -0.01
    bias: 1.0
