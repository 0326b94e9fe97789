name: Union
type: LinDiscountedUFun
cost: 0.02
factor: step
dynamic_reservation: true
reserved_value: 0.35
ufun:
  type: LinearAdditiveUtilityFunction
  reserved_value: 0.35
  weights: [0.4, 0.08, 0.27, 0.07, 0.18]
  values:
    - type: AffineFun  # Pay rise
      slope: 0.2
      bias: -0.4
    - type: TableFun  # Length
      mapping: {1: 1.0, 2: 0.6, 3: 0.0}
    - type: TableFun  # Split shifts
      mapping: {Banned: 1.0, Volunteers only: 0.85, Two a week: 0.35, Unlimited: 0.0}
    - type: TableFun  # Sunday service
      mapping: {As now: 1.0, Half as much again: 0.6, Doubled: 0.0}
    - type: TableFun  # Cab screens
      mapping: {None: 0.0, Night buses: 0.55, Whole fleet: 1.0}
