name: Wetland trust
type: LinearAdditiveUtilityFunction
reserved_value: 0.35
weights:
  Irrigation cut: 0.25
  City limits: 0.15
  Wetland flow: 0.45
  Drip fund: 0.1
  First claim: 0.05
values:
  Irrigation cut:
    type: TableFun
    mapping: {0: 0.0, 10: 0.3, 20: 0.6, 30: 0.85, 40: 1.0}
  City limits:
    type: TableFun
    mapping: {No limits: 0.0, Hosepipe ban: 0.45, Ban and higher tariff: 0.8, Rationing: 1.0}
  Wetland flow:
    type: TableFun
    mapping: {2: 0.0, 4: 0.45, 6: 0.85, 8: 1.0}
  Drip fund:
    type: TableFun
    mapping: {0: 0.0, 2: 0.4, 4: 0.75, 6: 1.0}
  First claim:
    type: TableFun
    mapping: {City: 0.3, Farms: 0.0, Shared: 1.0}
