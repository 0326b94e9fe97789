name: Developer
type: LinearAdditiveUtilityFunction
reserved_value: 0.55
weights:
  Turbines: 0.4
  Distance: 0.2
  Village fund: 0.25
  Nights: 0.15
values:
  Turbines:
    type: QuadraticFun
    a2: -0.01
    a1: 0.28
    bias: -0.96
  Distance:
    type: TrapezoidalFun
    start: 400
    rise_end: 500
    fall_start: 900
    end: 1500
  Village fund:
    type: AffineFun
    slope: -0.005
    bias: 1.0
  Nights:
    type: TableFun
    mapping: {Full power: 1.0, Quiet mode: 0.8, Stopped: 0.0}
