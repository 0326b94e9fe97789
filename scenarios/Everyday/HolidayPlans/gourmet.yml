name: Gourmet
type: LinearAdditiveUtilityFunction
reserved_value: 0.35
weights:
  Place: 0.45
  Lodging: 0.3
  Transport: 0.15
  Nights: 0.1
values:
  Place:
    type: TableFun
    mapping: {Beach: 0.2, Mountains: 0.0, Capital city: 0.7, Wine country: 1.0}
  Lodging:
    type: TableFun
    mapping: {Tent: 0.0, Hostel: 0.2, Guest house: 1.0, Hotel: 0.8}
  Transport:
    type: TableFun
    mapping: {Coach: 0.0, Train: 0.6, Car: 1.0, Plane: 0.4}
  Nights:
    type: TableFun
    mapping: {3: 0.3, 5: 0.8, 7: 1.0, 10: 0.5, 14: 0.0}
