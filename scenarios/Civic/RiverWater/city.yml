name: City
type: LinearAdditiveUtilityFunction
reserved_value: 0.42
weights:
  Irrigation cut: 0.12
  City limits: 0.38
  Wetland flow: 0.1
  Drip fund: 0.15
  First claim: 0.25
values:
  Irrigation cut:
    type: TableFun
    mapping: {0: 0.0, 10: 0.3, 20: 0.6, 30: 0.85, 40: 1.0}
  City limits:
    type: TableFun
    mapping: {No limits: 1.0, Hosepipe ban: 0.8, Ban and higher tariff: 0.45, Rationing: 0.0}
  Wetland flow:
    type: TableFun
    mapping: {2: 1.0, 4: 0.75, 6: 0.4, 8: 0.0}
  Drip fund:
    type: TableFun
    mapping: {0: 1.0, 2: 0.7, 4: 0.35, 6: 0.0}
  First claim:
    type: TableFun
    mapping: {City: 1.0, Farms: 0.0, Shared: 0.5}
