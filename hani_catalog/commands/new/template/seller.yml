# The other party. Unlike weights give the two something to trade.
name: seller
type: LinearAdditiveUtilityFunction
reserved_value: $seller_reserved
weights: [0.6, 0.15, 0.25]
values:
  - type: TableFun  # Price
    mapping: {400: 0.0, 500: 0.4, 600: 0.75, 700: 1.0}
  - type: AffineFun  # Warranty
    slope: -0.25
    bias: 1.0
  - type: TableFun  # Delivery
    mapping: {Collected: 1.0, Delivered: 0.0}
