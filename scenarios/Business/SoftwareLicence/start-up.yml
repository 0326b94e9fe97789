name: Start-up
type: LinearAdditiveUtilityFunction
reserved_value: 0.45
weights:
  Price: 0.25
  Term: 0.35
  Support: 0.05
  Hosting: 0.05
  Payment: 0.3
values:
  Price:
    type: AffineFun
    slope: -0.125
    bias: 1.5
  Term:
    type: TableFun
    mapping: {1: 1.0, 2: 0.45, 3: 0.15, 5: 0.0}
  Support:
    type: TableFun
    mapping: {Email: 0.0, Office hours: 0.7, Round the clock: 1.0}
  Hosting:
    type: TableFun
    mapping: {Shared cloud: 1.0, Private cloud: 0.8, On site: 0.0}
  Payment:
    type: TableFun
    mapping: {Monthly: 1.0, Quarterly: 0.45, Yearly: 0.0}
