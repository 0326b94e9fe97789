name: Elder
type: ExpDiscountedUFun
discount: 0.95
factor: step
dynamic_reservation: true
reserved_value: 0.0
ufun:
  type: LinearAdditiveUtilityFunction
  reserved_value: 0.0
  weights: [1.0]
  values:
    - type: AffineFun  # Slices
      slope: 0.05
      bias: 0.0
