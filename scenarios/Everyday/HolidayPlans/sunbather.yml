name: Sunbather
type: LinearAdditiveUtilityFunction
reserved_value: 0.35
weights:
  Place: 0.4
  Lodging: 0.35
  Transport: 0.1
  Nights: 0.15
values:
  Place:
    type: TableFun
    mapping: {Beach: 1.0, Mountains: 0.0, Capital city: 0.2, Wine country: 0.5}
  Lodging:
    type: TableFun
    mapping: {Tent: 0.0, Hostel: 0.1, Guest house: 0.65, Hotel: 1.0}
  Transport:
    type: TableFun
    mapping: {Coach: 0.0, Train: 0.5, Car: 0.3, Plane: 1.0}
  Nights:
    type: TableFun
    mapping: {3: 0.0, 5: 0.3, 7: 0.7, 10: 0.9, 14: 1.0}
