name: Drummer
type: LinearAdditiveUtilityFunction
reserved_value: 0.45
weights:
  Attic: 0.35
  Bills: 0.15
  Quiet hours: 0.25
  Cleaning: 0.1
  Guests: 0.15
values:
  Attic:
    type: TableFun
    mapping: {Nurse: 0.0, Drummer: 1.0, Student: 0.0}
  Bills:
    type: TableFun
    mapping: {Equal thirds: 1.0, Drummer pays half: 0.0, By income: 0.7}
  Quiet hours:
    type: TableFun
    mapping: {From 8 pm: 0.0, From 10 pm: 0.65, From midnight: 0.9, None: 1.0}
  Cleaning:
    type: TableFun
    mapping: {Rota: 0.0, Paid cleaner: 0.7, As needed: 1.0}
  Guests:
    type: TableFun
    mapping: {Weekends only: 0.0, With notice: 0.7, Any time: 1.0}
