name: MeltingCake
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Slices
    type: ContiguousIssue
    values: [0, 20]
