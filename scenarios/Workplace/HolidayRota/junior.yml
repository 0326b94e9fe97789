name: Junior
type: LinearAdditiveUtilityFunction
reserved_value: 0.5
weights:
  Christmas Eve: 0.05
  Christmas Day: 0.2
  Boxing Day: 0.15
  New Year's Eve: 0.35
  New Year's Day: 0.1
  Easter Sunday: 0.15
values:
  Christmas Eve:
    type: TableFun
    mapping: {Senior: 1.0, Junior: 0.0}
  Christmas Day:
    type: TableFun
    mapping: {Senior: 1.0, Junior: 0.0}
  Boxing Day:
    type: TableFun
    mapping: {Senior: 1.0, Junior: 0.0}
  New Year's Eve:
    type: TableFun
    mapping: {Senior: 1.0, Junior: 0.0}
  New Year's Day:
    type: TableFun
    mapping: {Senior: 1.0, Junior: 0.0}
  Easter Sunday:
    type: TableFun
    mapping: {Senior: 1.0, Junior: 0.0}
