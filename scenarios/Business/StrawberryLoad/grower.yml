name: Grower
type: ExpDiscountedUFun
discount: 0.6
factor: relative_time
dynamic_reservation: false
reserved_value: 0.2
ufun:
  type: LinearAdditiveUtilityFunction
  reserved_value: 0.2
  weights: [0.35, 0.4, 0.08, 0.17]
  values:
    - type: TableFun  # Price
      mapping: {2.0: 0.0, 2.25: 0.17, 2.5: 0.33, 2.75: 0.5, 3.0: 0.67, 3.25: 0.83, 3.5: 1.0}
    - type: TableFun  # Amount
      mapping: {2: 0.0, 4: 0.35, 6: 0.7, 8: 1.0}
    - type: TableFun  # Packing
      mapping: {Loose trays: 1.0, Farm punnets: 0.7, Own-brand punnets: 0.0}
    - type: TableFun  # Waste
      mapping: {Grower pays: 0.0, Shared: 0.65, Supermarket pays: 1.0}
