name: Couple
type: LinearAdditiveUtilityFunction
reserved_value: 0.2
weights:
  Fee: 0.35
  Day: 0.2
  Catering: 0.3
  Music ends: 0.15
values:
  Fee:
    type: AffineFun
    slope: -0.00025
    bias: 2.0
  Day:
    type: TableFun
    mapping:
      Saturday in June: 1.0
      Friday in June: 0.8
      Saturday in October: 0.55
      Thursday in April: 0.0
  Catering:
    type: TableFun
    mapping: {House caterer: 0.0, Approved list: 0.45, Free choice: 1.0}
  Music ends:
    type: TableFun
    mapping: {11 pm: 0.0, Midnight: 0.6, 1 am: 0.9, 2 am: 1.0}
