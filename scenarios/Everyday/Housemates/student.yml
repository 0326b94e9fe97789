name: Student
type: LinearAdditiveUtilityFunction
reserved_value: 0.45
weights:
  Attic: 0.1
  Bills: 0.4
  Quiet hours: 0.1
  Cleaning: 0.2
  Guests: 0.2
values:
  Attic:
    type: TableFun
    mapping: {Nurse: 0.0, Drummer: 0.0, Student: 1.0}
  Bills:
    type: TableFun
    mapping: {Equal thirds: 0.0, Drummer pays half: 0.6, By income: 1.0}
  Quiet hours:
    type: TableFun
    mapping: {From 8 pm: 0.5, From 10 pm: 1.0, From midnight: 0.6, None: 0.0}
  Cleaning:
    type: TableFun
    mapping: {Rota: 1.0, Paid cleaner: 0.0, As needed: 0.7}
  Guests:
    type: TableFun
    mapping: {Weekends only: 0.0, With notice: 0.8, Any time: 1.0}
