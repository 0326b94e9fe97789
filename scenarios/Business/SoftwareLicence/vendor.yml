name: Vendor
type: LinearAdditiveUtilityFunction
reserved_value: 0.4
weights:
  Price: 0.35
  Term: 0.27
  Support: 0.13
  Hosting: 0.15
  Payment: 0.1
values:
  Price:
    type: AffineFun
    slope: 0.125
    bias: -0.5
  Term:
    type: TableFun
    mapping: {1: 0.0, 2: 0.4, 3: 0.7, 5: 1.0}
  Support:
    type: TableFun
    mapping: {Email: 1.0, Office hours: 0.7, Round the clock: 0.0}
  Hosting:
    type: TableFun
    mapping: {Shared cloud: 1.0, Private cloud: 0.65, On site: 0.0}
  Payment:
    type: TableFun
    mapping: {Monthly: 0.0, Quarterly: 0.4, Yearly: 1.0}
