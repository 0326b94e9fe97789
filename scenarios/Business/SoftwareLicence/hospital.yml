name: Hospital
type: LinearAdditiveUtilityFunction
reserved_value: 0.45
weights:
  Price: 0.15
  Term: 0.1
  Support: 0.3
  Hosting: 0.4
  Payment: 0.05
values:
  Price:
    type: AffineFun
    slope: -0.125
    bias: 1.5
  Term:
    type: TableFun
    mapping: {1: 0.0, 2: 0.4, 3: 0.7, 5: 1.0}
  Support:
    type: TableFun
    mapping: {Email: 0.0, Office hours: 0.3, Round the clock: 1.0}
  Hosting:
    type: TableFun
    mapping: {Shared cloud: 0.0, Private cloud: 0.65, On site: 1.0}
  Payment:
    type: TableFun
    mapping: {Monthly: 1.0, Quarterly: 0.7, Yearly: 0.0}
