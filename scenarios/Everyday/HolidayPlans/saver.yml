name: Saver
type: LinearAdditiveUtilityFunction
reserved_value: 0.35
weights:
  Place: 0.1
  Lodging: 0.45
  Transport: 0.25
  Nights: 0.2
values:
  Place:
    type: TableFun
    mapping: {Beach: 1.0, Mountains: 0.8, Capital city: 0.0, Wine country: 0.3}
  Lodging:
    type: TableFun
    mapping: {Tent: 1.0, Hostel: 0.85, Guest house: 0.45, Hotel: 0.0}
  Transport:
    type: TableFun
    mapping: {Coach: 1.0, Train: 0.55, Car: 0.6, Plane: 0.0}
  Nights:
    type: TableFun
    mapping: {3: 1.0, 5: 0.85, 7: 0.6, 10: 0.3, 14: 0.0}
