name: FlatLease
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Rent
    type: ContiguousIssue
    values: [900, 1100]
    step: 50
  - name: Term
    type: DiscreteCardinalIssue
    values: [6, 12, 18, 24]
  - name: Deposit
    type: DiscreteCardinalIssue
    values: [1, 2, 3]
  - name: Cat
    type: CategoricalIssue
    values: [Not allowed, Indoors only, Allowed]
  - name: Repairs
    type: CategoricalIssue
    values: [None, Repaint, Repaint and new cooker]
