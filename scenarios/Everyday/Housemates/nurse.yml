name: Nurse
type: LinearAdditiveUtilityFunction
reserved_value: 0.45
weights:
  Attic: 0.15
  Bills: 0.1
  Quiet hours: 0.45
  Cleaning: 0.22
  Guests: 0.08
values:
  Attic:
    type: TableFun
    mapping: {Nurse: 1.0, Drummer: 0.0, Student: 0.0}
  Bills:
    type: TableFun
    mapping: {Equal thirds: 0.7, Drummer pays half: 1.0, By income: 0.0}
  Quiet hours:
    type: TableFun
    mapping: {From 8 pm: 1.0, From 10 pm: 0.75, From midnight: 0.2, None: 0.0}
  Cleaning:
    type: TableFun
    mapping: {Rota: 0.7, Paid cleaner: 1.0, As needed: 0.0}
  Guests:
    type: TableFun
    mapping: {Weekends only: 1.0, With notice: 0.7, Any time: 0.0}
