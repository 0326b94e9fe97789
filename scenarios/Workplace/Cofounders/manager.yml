name: Manager
type: LinearAdditiveUtilityFunction
reserved_value: 0.5
weights:
  Inventor stake: 0.35
  Chief executive: 0.25
  Salaries: 0.25
  Vesting: 0.05
  Patent: 0.05
  First market: 0.05
values:
  Inventor stake:
    type: AffineFun
    slope: -0.05
    bias: 2.5
  Chief executive:
    type: TableFun
    mapping: {Inventor: 0.0, Manager: 1.0, Hired later: 0.2}
  Salaries:
    type: TableFun
    mapping: {30000: 0.0, 45000: 0.5, 60000: 0.85, 75000: 1.0}
  Vesting:
    type: AffineFun
    slope: -0.25
    bias: 1.0
  Patent:
    type: TableFun
    mapping: {Licensed to the company: 0.0, Returns if it fails: 0.8, Sold outright: 1.0}
  First market:
    type: TableFun
    mapping: {Water utilities: 1.0, Factories: 0.3, Homes: 0.0}
