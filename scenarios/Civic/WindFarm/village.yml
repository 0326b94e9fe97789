name: Village
type: LinearAdditiveUtilityFunction
reserved_value: 0.5
weights:
  Turbines: 0.2
  Distance: 0.35
  Village fund: 0.25
  Nights: 0.2
values:
  Turbines:
    type: QuadraticFun
    a2: -0.01
    a1: 0.08
    bias: 0.84
  Distance:
    type: LogFun
    tau: 0.002
    base: 3
  Village fund:
    type: QuadraticFun
    a2: -0.000025
    a1: 0.01
  Nights:
    type: TableFun
    mapping: {Full power: 0.0, Quiet mode: 0.7, Stopped: 1.0}
