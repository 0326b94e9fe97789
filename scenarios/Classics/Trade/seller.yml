name: Seller
type: LinearAdditiveUtilityFunction
reserved_value: 0.4
weights:
  Quantity: 0.3
  Price: 0.7
values:
  Quantity:
    type: TableFun
    mapping:
      1: 0.0
      2: 0.1
      3: 0.25
      4: 0.4
      5: 0.6
      6: 0.75
      7: 0.9
      8: 1.0
      9: 0.8
      10: 0.5
  Price:
    type: TableFun
    mapping: {100: 0.0, 120: 0.3, 140: 0.55, 160: 0.75, 180: 0.9, 200: 1.0}
