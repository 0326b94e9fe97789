name: Seller
type: LinearAdditiveUtilityFunction
reserved_value: 0.53
weights:
  Price: 0.7
  Roof: 0.14
  Completion: 0.12
  Contents: 0.04
values:
  Price:
    type: AffineFun
    slope: 0.000025
    bias: -8.0
  Roof:
    type: TableFun
    mapping: {Seller pays: 0.0, Split evenly: 0.5, Buyer pays: 1.0}
  Completion:
    type: TableFun
    mapping: {4: 0.0, 8: 0.7, 12: 1.0}
  Contents:
    type: TableFun
    mapping: {Nothing: 1.0, Appliances: 0.6, Appliances and furniture: 0.0}
