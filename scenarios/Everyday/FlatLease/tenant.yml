name: Tenant
type: LinearAdditiveUtilityFunction
reserved_value: 0.42
weights:
  Rent: 0.35
  Term: 0.08
  Deposit: 0.1
  Cat: 0.3
  Repairs: 0.17
values:
  Rent:
    type: AffineFun
    slope: -0.005
    bias: 5.5
  Term:
    type: TableFun
    mapping: {6: 1.0, 12: 0.8, 18: 0.4, 24: 0.0}
  Deposit:
    type: TableFun
    mapping: {1: 1.0, 2: 0.55, 3: 0.0}
  Cat:
    type: TableFun
    mapping: {Not allowed: 0.0, Indoors only: 0.75, Allowed: 1.0}
  Repairs:
    type: TableFun
    mapping: {None: 0.0, Repaint: 0.4, Repaint and new cooker: 1.0}
