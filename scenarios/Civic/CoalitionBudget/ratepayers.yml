name: Ratepayers
type: LinearAdditiveUtilityFunction
reserved_value: 0.42
weights:
  Housing: 0.1
  Transport: 0.15
  Tax cut: 0.55
  Chair: 0.2
values:
  Housing:
    type: TableFun
    mapping: {0: 0.0, 1: 0.6, 2: 0.85, 3: 0.95, 4: 1.0}
  Transport:
    type: TableFun
    mapping: {0: 0.0, 1: 0.6, 2: 0.85, 3: 0.95, 4: 1.0}
  Tax cut:
    type: TableFun
    mapping: {0: 0.0, 1: 0.5, 2: 0.8, 3: 0.95, 4: 1.0}
  Chair:
    type: TableFun
    mapping: {Ecologists: 0.0, Ratepayers: 1.0, Tenants: 0.0}
