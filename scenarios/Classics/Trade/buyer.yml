name: Buyer
type: LinearAdditiveUtilityFunction
reserved_value: 0.45
weights:
  Quantity: 0.6
  Price: 0.4
values:
  Quantity:
    type: TableFun
    mapping:
      1: 0.0
      2: 0.3
      3: 0.7
      4: 1.0
      5: 0.9
      6: 0.65
      7: 0.4
      8: 0.2
      9: 0.1
      10: 0.0
  Price:
    type: TableFun
    mapping: {100: 1.0, 120: 0.9, 140: 0.75, 160: 0.55, 180: 0.3, 200: 0.0}
