name: Supermarket
type: ExpDiscountedUFun
discount: 0.9
factor: relative_time
dynamic_reservation: false
reserved_value: 0.45
ufun:
  type: LinearAdditiveUtilityFunction
  reserved_value: 0.45
  weights: [0.4, 0.15, 0.27, 0.18]
  values:
    - type: TableFun  # Price
      mapping: {2.0: 1.0, 2.25: 0.83, 2.5: 0.67, 2.75: 0.5, 3.0: 0.33, 3.25: 0.17, 3.5: 0.0}
    - type: TableFun  # Amount
      mapping: {2: 0.6, 4: 1.0, 6: 0.7, 8: 0.0}
    - type: TableFun  # Packing
      mapping: {Loose trays: 0.0, Farm punnets: 0.55, Own-brand punnets: 1.0}
    - type: TableFun  # Waste
      mapping: {Grower pays: 1.0, Shared: 0.65, Supermarket pays: 0.0}
