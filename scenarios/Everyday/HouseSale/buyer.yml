name: Buyer
type: LinearAdditiveUtilityFunction
reserved_value: 0.49
weights:
  Price: 0.7
  Roof: 0.14
  Completion: 0.06
  Contents: 0.1
values:
  Price:
    type: AffineFun
    slope: -0.000025
    bias: 9.0
  Roof:
    type: TableFun
    mapping: {Seller pays: 1.0, Split evenly: 0.5, Buyer pays: 0.0}
  Completion:
    type: TableFun
    mapping: {4: 1.0, 8: 0.6, 12: 0.0}
  Contents:
    type: TableFun
    mapping: {Nothing: 0.0, Appliances: 0.7, Appliances and furniture: 1.0}
