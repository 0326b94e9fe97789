name: Landlord
type: LinearAdditiveUtilityFunction
reserved_value: 0.42
weights:
  Rent: 0.35
  Term: 0.3
  Deposit: 0.2
  Cat: 0.07
  Repairs: 0.08
values:
  Rent:
    type: AffineFun
    slope: 0.005
    bias: -4.5
  Term:
    type: TableFun
    mapping: {6: 0.0, 12: 0.5, 18: 0.8, 24: 1.0}
  Deposit:
    type: TableFun
    mapping: {1: 0.0, 2: 0.65, 3: 1.0}
  Cat:
    type: TableFun
    mapping: {Not allowed: 1.0, Indoors only: 0.5, Allowed: 0.0}
  Repairs:
    type: TableFun
    mapping: {None: 1.0, Repaint: 0.65, Repaint and new cooker: 0.0}
