name: Inventor
type: LinearAdditiveUtilityFunction
reserved_value: 0.45
weights:
  Inventor stake: 0.35
  Chief executive: 0.1
  Salaries: 0.08
  Vesting: 0.12
  Patent: 0.3
  First market: 0.05
values:
  Inventor stake:
    type: AffineFun
    slope: 0.05
    bias: -1.5
  Chief executive:
    type: TableFun
    mapping: {Inventor: 1.0, Manager: 0.3, Hired later: 0.0}
  Salaries:
    type: TableFun
    mapping: {30000: 0.0, 45000: 0.5, 60000: 0.8, 75000: 1.0}
  Vesting:
    type: AffineFun
    slope: -0.25
    bias: 1.0
  Patent:
    type: TableFun
    mapping: {Licensed to the company: 1.0, Returns if it fails: 0.85, Sold outright: 0.0}
  First market:
    type: TableFun
    mapping: {Water utilities: 1.0, Factories: 0.5, Homes: 0.0}
