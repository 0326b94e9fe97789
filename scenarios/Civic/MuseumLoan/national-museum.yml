name: National museum
type: LinearAdditiveUtilityFunction
reserved_value: 0.5
weights:
  Length: 0.25
  Opening: 0.2
  Display: 0.2
  Insurance: 0.08
  Return loan: 0.2
  Catalogue: 0.07
values:
  Length:
    type: TableFun
    mapping: {3: 1.0, 6: 0.75, 9: 0.35, 12: 0.0}
  Opening:
    type: TableFun
    mapping: {January: 0.0, May: 1.0, September: 0.3}
  Display:
    type: TableFun
    mapping: {Open plinth: 0.0, Glass case: 0.4, Climate case: 1.0}
  Insurance:
    type: TableFun
    mapping: {Lender pays: 0.0, Shared: 0.5, Borrower pays: 1.0}
  Return loan:
    type: TableFun
    mapping: {Nothing: 0.0, Dig notebooks: 0.45, Notebooks and harness: 1.0}
  Catalogue:
    type: TableFun
    mapping: {Lender: 0.4, Borrower: 0.0, Joint: 1.0}
