name: Town museum
type: LinearAdditiveUtilityFunction
reserved_value: 0.42
weights:
  Length: 0.3
  Opening: 0.2
  Display: 0.1
  Insurance: 0.25
  Return loan: 0.05
  Catalogue: 0.1
values:
  Length:
    type: TableFun
    mapping: {3: 0.0, 6: 0.6, 9: 0.85, 12: 1.0}
  Opening:
    type: TableFun
    mapping: {January: 0.0, May: 1.0, September: 0.4}
  Display:
    type: TableFun
    mapping: {Open plinth: 0.0, Glass case: 0.6, Climate case: 1.0}
  Insurance:
    type: TableFun
    mapping: {Lender pays: 1.0, Shared: 0.55, Borrower pays: 0.0}
  Return loan:
    type: TableFun
    mapping: {Nothing: 1.0, Dig notebooks: 0.8, Notebooks and harness: 0.0}
  Catalogue:
    type: TableFun
    mapping: {Lender: 0.0, Borrower: 0.5, Joint: 1.0}
