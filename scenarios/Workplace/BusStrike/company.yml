name: Company
type: LinDiscountedUFun
cost: 0.01
factor: step
dynamic_reservation: true
reserved_value: 0.35
ufun:
  type: LinearAdditiveUtilityFunction
  reserved_value: 0.35
  weights: [0.4, 0.22, 0.13, 0.18, 0.07]
  values:
    - type: AffineFun  # Pay rise
      slope: -0.2
      bias: 1.4
    - type: TableFun  # Length
      mapping: {1: 0.0, 2: 0.6, 3: 1.0}
    - type: TableFun  # Split shifts
      mapping: {Banned: 0.0, Volunteers only: 0.6, Two a week: 0.85, Unlimited: 1.0}
    - type: TableFun  # Sunday service
      mapping: {As now: 0.0, Half as much again: 0.6, Doubled: 1.0}
    - type: TableFun  # Cab screens
      mapping: {None: 1.0, Night buses: 0.7, Whole fleet: 0.0}
