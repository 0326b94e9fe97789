name: Sightseer
type: LinearAdditiveUtilityFunction
reserved_value: 0.35
weights:
  Place: 0.45
  Lodging: 0.15
  Transport: 0.1
  Nights: 0.3
values:
  Place:
    type: TableFun
    mapping: {Beach: 0.1, Mountains: 0.0, Capital city: 1.0, Wine country: 0.6}
  Lodging:
    type: TableFun
    mapping: {Tent: 0.0, Hostel: 0.6, Guest house: 0.9, Hotel: 1.0}
  Transport:
    type: TableFun
    mapping: {Coach: 0.0, Train: 1.0, Car: 0.2, Plane: 0.8}
  Nights:
    type: TableFun
    mapping: {3: 0.7, 5: 1.0, 7: 0.7, 10: 0.3, 14: 0.0}
