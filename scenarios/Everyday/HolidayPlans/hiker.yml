name: Hiker
type: LinearAdditiveUtilityFunction
reserved_value: 0.35
weights:
  Place: 0.5
  Lodging: 0.2
  Transport: 0.1
  Nights: 0.2
values:
  Place:
    type: TableFun
    mapping: {Beach: 0.3, Mountains: 1.0, Capital city: 0.0, Wine country: 0.5}
  Lodging:
    type: TableFun
    mapping: {Tent: 1.0, Hostel: 0.7, Guest house: 0.6, Hotel: 0.0}
  Transport:
    type: TableFun
    mapping: {Coach: 0.4, Train: 0.7, Car: 1.0, Plane: 0.0}
  Nights:
    type: TableFun
    mapping: {3: 0.0, 5: 0.3, 7: 0.7, 10: 1.0, 14: 0.9}
