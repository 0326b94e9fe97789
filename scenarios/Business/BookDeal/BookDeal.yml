name: BookDeal
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Advance
    type: ContiguousIssue
    values: [10, 50]
    step: 10
  - name: Royalty
    type: ContiguousIssue
    values: [6, 16]
    step: 2
  - name: Marketing
    type: ContiguousIssue
    values: [0, 40]
    step: 10
  - name: Film rights
    type: CategoricalIssue
    values: [Author, Shared, Publisher]
