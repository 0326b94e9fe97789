name: Investor
type: LinearAdditiveUtilityFunction
reserved_value: 0.5
weights:
  Inventor stake: 0.05
  Chief executive: 0.2
  Salaries: 0.2
  Vesting: 0.3
  Patent: 0.2
  First market: 0.05
values:
  Inventor stake:
    type: TableFun
    mapping: {30: 0.0, 35: 0.6, 40: 1.0, 45: 0.6, 50: 0.0}
  Chief executive:
    type: TableFun
    mapping: {Inventor: 0.0, Manager: 1.0, Hired later: 0.5}
  Salaries:
    type: TableFun
    mapping: {30000: 1.0, 45000: 0.75, 60000: 0.4, 75000: 0.0}
  Vesting:
    type: AffineFun
    slope: 0.25
    bias: 0.0
  Patent:
    type: TableFun
    mapping: {Licensed to the company: 0.0, Returns if it fails: 0.75, Sold outright: 1.0}
  First market:
    type: TableFun
    mapping: {Water utilities: 1.0, Factories: 0.7, Homes: 0.0}
