name: Farmers
type: LinearAdditiveUtilityFunction
reserved_value: 0.38
weights:
  Irrigation cut: 0.42
  City limits: 0.08
  Wetland flow: 0.12
  Drip fund: 0.28
  First claim: 0.1
values:
  Irrigation cut:
    type: TableFun
    mapping: {0: 1.0, 10: 0.85, 20: 0.6, 30: 0.25, 40: 0.0}
  City limits:
    type: TableFun
    mapping: {No limits: 0.0, Hosepipe ban: 0.4, Ban and higher tariff: 0.7, Rationing: 1.0}
  Wetland flow:
    type: TableFun
    mapping: {2: 1.0, 4: 0.75, 6: 0.4, 8: 0.0}
  Drip fund:
    type: TableFun
    mapping: {0: 0.0, 2: 0.45, 4: 0.8, 6: 1.0}
  First claim:
    type: TableFun
    mapping: {City: 0.0, Farms: 1.0, Shared: 0.6}
