name: Trade
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Quantity
    type: ContiguousIssue
    values: [1, 10]
  - name: Price
    type: DiscreteCardinalIssue
    values: [100, 120, 140, 160, 180, 200]
