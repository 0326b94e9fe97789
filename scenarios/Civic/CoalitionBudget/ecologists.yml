name: Ecologists
type: LinearAdditiveUtilityFunction
reserved_value: 0.4
weights:
  Housing: 0.2
  Transport: 0.55
  Tax cut: 0.05
  Chair: 0.2
values:
  Housing:
    type: TableFun
    mapping: {0: 0.0, 1: 0.6, 2: 0.85, 3: 0.95, 4: 1.0}
  Transport:
    type: TableFun
    mapping: {0: 0.0, 1: 0.5, 2: 0.8, 3: 0.95, 4: 1.0}
  Tax cut:
    type: AffineFun
    slope: -0.25
    bias: 1.0
  Chair:
    type: TableFun
    mapping: {Ecologists: 1.0, Ratepayers: 0.0, Tenants: 0.4}
