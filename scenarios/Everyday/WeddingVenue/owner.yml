name: Owner
type: LinearAdditiveUtilityFunction
reserved_value: 0.65
weights:
  Fee: 0.45
  Day: 0.3
  Catering: 0.1
  Music ends: 0.15
values:
  Fee:
    type: AffineFun
    slope: 0.00025
    bias: -1.0
  Day:
    type: TableFun
    mapping:
      Saturday in June: 0.0
      Friday in June: 0.6
      Saturday in October: 0.75
      Thursday in April: 1.0
  Catering:
    type: TableFun
    mapping: {House caterer: 1.0, Approved list: 0.6, Free choice: 0.0}
  Music ends:
    type: TableFun
    mapping: {11 pm: 1.0, Midnight: 0.85, 1 am: 0.35, 2 am: 0.0}
