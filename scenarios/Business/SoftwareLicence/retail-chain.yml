name: Retail chain
type: LinearAdditiveUtilityFunction
reserved_value: 0.45
weights:
  Price: 0.45
  Term: 0.1
  Support: 0.25
  Hosting: 0.1
  Payment: 0.1
values:
  Price:
    type: AffineFun
    slope: -0.125
    bias: 1.5
  Term:
    type: TableFun
    mapping: {1: 0.6, 2: 1.0, 3: 0.8, 5: 0.0}
  Support:
    type: TableFun
    mapping: {Email: 0.0, Office hours: 0.85, Round the clock: 1.0}
  Hosting:
    type: TableFun
    mapping: {Shared cloud: 0.7, Private cloud: 1.0, On site: 0.0}
  Payment:
    type: TableFun
    mapping: {Monthly: 1.0, Quarterly: 0.7, Yearly: 0.0}
