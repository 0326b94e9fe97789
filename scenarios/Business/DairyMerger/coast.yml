name: Coast
type: LinearAdditiveUtilityFunction
reserved_value: 0.48
weights:
  Highland stake: 0.14
  Board seats: 0.06
  Chief executive: 0.1
  Chair: 0.02
  Head office: 0.05
  Name: 0.02
  Creamery guarantee: 0.04
  Job guarantee: 0.03
  Hill premium: 0.06
  Collection charge: 0.03
  Debt pooled: 0.12
  Pension gap: 0.02
  Profit retained: 0.07
  First investment: 0.04
  Exit notice: 0.06
  Voting: 0.03
  Software: 0.03
  Organic range: 0.02
  Farm shops: 0.01
  Completion: 0.05
values:
  Highland stake:
    type: TableFun
    mapping: {30: 1.0, 33: 0.8, 36: 0.6, 39: 0.4, 42: 0.2, 45: 0.0}
  Board seats:
    type: TableFun
    mapping: {3: 1.0, 4: 0.9, 5: 0.7, 6: 0.3, 7: 0.0}
  Chief executive:
    type: TableFun
    mapping: {From Coast: 1.0, From Highland: 0.0, Outsider: 0.55, Joint: 0.25}
  Chair:
    type: TableFun
    mapping: {From Coast: 1.0, From Highland: 0.0, Independent: 0.6, Alternating: 0.5}
  Head office:
    type: TableFun
    mapping: {Port: 1.0, Hills: 0.0, Midway: 0.5, Both sites: 0.3}
  Name:
    type: TableFun
    mapping: {Coast: 1.0, Highland: 0.0, Both names: 0.7, A new name: 0.5}
  Creamery guarantee:
    type: TableFun
    mapping: {0: 1.0, 2: 0.8, 4: 0.55, 7: 0.3, 10: 0.0}
  Job guarantee:
    type: TableFun
    mapping: {0: 1.0, 12: 0.75, 24: 0.4, 36: 0.0}
  Hill premium:
    type: AffineFun
    slope: -0.25
    bias: 1.0
  Collection charge:
    type: TableFun
    mapping: {Flat: 0.0, Two zones: 0.4, Capped by distance: 0.75, Full distance: 1.0}
  Debt pooled:
    type: AffineFun
    slope: 0.01
    bias: 0.0
  Pension gap:
    type: AffineFun
    slope: -0.01
    bias: 1.0
  Profit retained:
    type: TableFun
    mapping: {20: 0.0, 30: 0.3, 40: 0.55, 50: 0.8, 60: 1.0}
  First investment:
    type: TableFun
    mapping: {Bottling line: 1.0, Cheese cellar: 0.0, Whey plant: 0.85, Tanker fleet: 0.3}
  Exit notice:
    type: TableFun
    mapping: {6: 0.0, 12: 0.3, 18: 0.55, 24: 0.8, 36: 1.0}
  Voting:
    type: TableFun
    mapping: {By member: 0.0, Mostly by member: 0.4, Mostly by volume: 0.75, By volume: 1.0}
  Software:
    type: TableFun
    mapping: {Coast system: 1.0, Highland system: 0.1, New system: 0.5, Keep both: 0.0}
  Organic range:
    type: TableFun
    mapping: {Drop: 0.0, Keep: 0.4, Expand: 1.0, Own brand: 0.7}
  Farm shops:
    type: TableFun
    mapping: {0: 1.0, 2: 0.75, 4: 0.4, 6: 0.0}
  Completion:
    type: TableFun
    mapping: {3: 1.0, 6: 0.8, 9: 0.55, 12: 0.3, 18: 0.0}
