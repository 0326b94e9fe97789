name: MuseumLoan
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Length
    type: DiscreteCardinalIssue
    values: [3, 6, 9, 12]
  - name: Opening
    type: CategoricalIssue
    values: [January, May, September]
  - name: Display
    type: CategoricalIssue
    values: [Open plinth, Glass case, Climate case]
  - name: Insurance
    type: CategoricalIssue
    values: [Lender pays, Shared, Borrower pays]
  - name: Return loan
    type: CategoricalIssue
    values: [Nothing, Dig notebooks, Notebooks and harness]
  - name: Catalogue
    type: CategoricalIssue
    values: [Lender, Borrower, Joint]
