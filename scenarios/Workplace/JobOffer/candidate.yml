name: Candidate
type: LinearAdditiveUtilityFunction
reserved_value: 0.45
weights:
  Salary: 0.3
  Remote days: 0.28
  Start: 0.07
  Leave: 0.15
  Signing bonus: 0.06
  Office: 0.14
values:
  Salary:
    type: TableFun
    mapping: {52000: 0.0, 55000: 0.25, 58000: 0.5, 61000: 0.75, 64000: 1.0}
  Remote days:
    type: TableFun
    mapping: {0: 0.0, 1: 0.35, 2: 0.7, 3: 0.95, 4: 1.0}
  Start:
    type: TableFun
    mapping: {2: 0.0, 4: 0.4, 8: 0.8, 12: 1.0}
  Leave:
    type: TableFun
    mapping: {24: 0.0, 26: 0.4, 28: 0.75, 30: 1.0}
  Signing bonus:
    type: TableFun
    mapping: {0: 0.0, 2000: 0.35, 4000: 0.7, 6000: 1.0}
  Office:
    type: TableFun
    mapping: {Harbour: 1.0, Old town: 0.5, Airport: 0.0}
