# One party's preferences. A deal is worth the sum, over the issues, of weight times score.
name: buyer
type: LinearAdditiveUtilityFunction
reserved_value: $buyer_reserved  # What no deal is worth
weights: [0.4, 0.45, 0.15]  # In the order of the issues. They sum to 1.
values:  # In the same order. Scores run from 0 for the worst value to 1 for the best.
  - type: TableFun  # Price: a score for every value
    mapping: {400: 1.0, 500: 0.7, 600: 0.4, 700: 0.0}
  - type: AffineFun  # Warranty: slope times the value, plus bias
    slope: 0.25
    bias: 0.0
  - type: TableFun  # Delivery
    mapping: {Collected: 0.0, Delivered: 1.0}
