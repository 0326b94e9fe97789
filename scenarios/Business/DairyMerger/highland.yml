name: Highland
type: LinearAdditiveUtilityFunction
reserved_value: 0.48
weights:
  Highland stake: 0.12
  Board seats: 0.06
  Chief executive: 0.03
  Chair: 0.05
  Head office: 0.02
  Name: 0.08
  Creamery guarantee: 0.14
  Job guarantee: 0.07
  Hill premium: 0.09
  Collection charge: 0.07
  Debt pooled: 0.04
  Pension gap: 0.05
  Profit retained: 0.02
  First investment: 0.03
  Exit notice: 0.02
  Voting: 0.05
  Software: 0.01
  Organic range: 0.02
  Farm shops: 0.02
  Completion: 0.01
values:
  Highland stake:
    type: TableFun
    mapping: {30: 0.0, 33: 0.2, 36: 0.4, 39: 0.6, 42: 0.8, 45: 1.0}
  Board seats:
    type: TableFun
    mapping: {3: 0.0, 4: 0.35, 5: 0.7, 6: 0.95, 7: 1.0}
  Chief executive:
    type: TableFun
    mapping: {From Coast: 0.0, From Highland: 1.0, Outsider: 0.7, Joint: 0.5}
  Chair:
    type: TableFun
    mapping: {From Coast: 0.0, From Highland: 1.0, Independent: 0.4, Alternating: 0.6}
  Head office:
    type: TableFun
    mapping: {Port: 0.0, Hills: 1.0, Midway: 0.6, Both sites: 0.8}
  Name:
    type: TableFun
    mapping: {Coast: 0.0, Highland: 1.0, Both names: 0.65, A new name: 0.2}
  Creamery guarantee:
    type: TableFun
    mapping: {0: 0.0, 2: 0.3, 4: 0.55, 7: 0.8, 10: 1.0}
  Job guarantee:
    type: TableFun
    mapping: {0: 0.0, 12: 0.4, 24: 0.75, 36: 1.0}
  Hill premium:
    type: AffineFun
    slope: 0.25
    bias: 0.0
  Collection charge:
    type: TableFun
    mapping: {Flat: 1.0, Two zones: 0.75, Capped by distance: 0.4, Full distance: 0.0}
  Debt pooled:
    type: AffineFun
    slope: -0.01
    bias: 1.0
  Pension gap:
    type: AffineFun
    slope: 0.01
    bias: 0.0
  Profit retained:
    type: TableFun
    mapping: {20: 1.0, 30: 0.8, 40: 0.55, 50: 0.3, 60: 0.0}
  First investment:
    type: TableFun
    mapping: {Bottling line: 0.0, Cheese cellar: 1.0, Whey plant: 0.8, Tanker fleet: 0.4}
  Exit notice:
    type: TableFun
    mapping: {6: 1.0, 12: 0.8, 18: 0.55, 24: 0.3, 36: 0.0}
  Voting:
    type: TableFun
    mapping: {By member: 1.0, Mostly by member: 0.75, Mostly by volume: 0.4, By volume: 0.0}
  Software:
    type: TableFun
    mapping: {Coast system: 1.0, Highland system: 0.3, New system: 0.6, Keep both: 0.0}
  Organic range:
    type: TableFun
    mapping: {Drop: 0.0, Keep: 0.5, Expand: 1.0, Own brand: 0.8}
  Farm shops:
    type: TableFun
    mapping: {0: 0.0, 2: 0.4, 4: 0.75, 6: 1.0}
  Completion:
    type: TableFun
    mapping: {3: 0.0, 6: 0.3, 9: 0.55, 12: 0.8, 18: 1.0}
