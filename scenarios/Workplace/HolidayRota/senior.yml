name: Senior
type: LinearAdditiveUtilityFunction
reserved_value: 0.5
weights:
  Christmas Eve: 0.3
  Christmas Day: 0.25
  Boxing Day: 0.05
  New Year's Eve: 0.05
  New Year's Day: 0.2
  Easter Sunday: 0.15
values:
  Christmas Eve:
    type: TableFun
    mapping: {Senior: 0.0, Junior: 1.0}
  Christmas Day:
    type: TableFun
    mapping: {Senior: 0.0, Junior: 1.0}
  Boxing Day:
    type: TableFun
    mapping: {Senior: 0.0, Junior: 1.0}
  New Year's Eve:
    type: TableFun
    mapping: {Senior: 0.0, Junior: 1.0}
  New Year's Day:
    type: TableFun
    mapping: {Senior: 0.0, Junior: 1.0}
  Easter Sunday:
    type: TableFun
    mapping: {Senior: 0.0, Junior: 1.0}
