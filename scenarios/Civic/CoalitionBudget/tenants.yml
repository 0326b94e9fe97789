name: Tenants
type: LinearAdditiveUtilityFunction
reserved_value: 0.42
weights:
  Housing: 0.55
  Transport: 0.2
  Tax cut: 0.1
  Chair: 0.15
values:
  Housing:
    type: TableFun
    mapping: {0: 0.0, 1: 0.5, 2: 0.8, 3: 0.95, 4: 1.0}
  Transport:
    type: TableFun
    mapping: {0: 0.0, 1: 0.6, 2: 0.85, 3: 0.95, 4: 1.0}
  Tax cut:
    type: AffineFun
    slope: -0.25
    bias: 1.0
  Chair:
    type: TableFun
    mapping: {Ecologists: 0.4, Ratepayers: 0.0, Tenants: 1.0}
