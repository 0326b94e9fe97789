name: Green traveller
type: LinearAdditiveUtilityFunction
reserved_value: 0.35
weights:
  Place: 0.2
  Lodging: 0.1
  Transport: 0.55
  Nights: 0.15
values:
  Place:
    type: TableFun
    mapping: {Beach: 0.4, Mountains: 1.0, Capital city: 0.6, Wine country: 0.0}
  Lodging:
    type: TableFun
    mapping: {Tent: 1.0, Hostel: 0.8, Guest house: 0.7, Hotel: 0.0}
  Transport:
    type: TableFun
    mapping: {Coach: 0.8, Train: 1.0, Car: 0.25, Plane: 0.0}
  Nights:
    type: TableFun
    mapping: {3: 0.0, 5: 0.3, 7: 0.6, 10: 0.9, 14: 1.0}
