name: UsedPiano
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Price
    type: ContiguousIssue
    values: [1000, 3000]
    step: 50
