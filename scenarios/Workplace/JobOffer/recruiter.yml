name: Recruiter
type: LinearAdditiveUtilityFunction
reserved_value: 0.42
weights:
  Salary: 0.3
  Remote days: 0.08
  Start: 0.28
  Leave: 0.06
  Signing bonus: 0.14
  Office: 0.14
values:
  Salary:
    type: TableFun
    mapping: {52000: 1.0, 55000: 0.75, 58000: 0.5, 61000: 0.25, 64000: 0.0}
  Remote days:
    type: TableFun
    mapping: {0: 1.0, 1: 0.9, 2: 0.7, 3: 0.4, 4: 0.0}
  Start:
    type: TableFun
    mapping: {2: 1.0, 4: 0.8, 8: 0.3, 12: 0.0}
  Leave:
    type: TableFun
    mapping: {24: 1.0, 26: 0.7, 28: 0.35, 30: 0.0}
  Signing bonus:
    type: TableFun
    mapping: {0: 1.0, 2000: 0.7, 4000: 0.35, 6000: 0.0}
  Office:
    type: TableFun
    mapping: {Harbour: 1.0, Old town: 0.4, Airport: 0.0}
