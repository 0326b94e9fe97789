name: GardenHedge
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Height
    type: ContiguousIssue
    values: [100, 400]
    step: 20
  - name: Trims
    type: ContiguousIssue
    values: [0, 4]
  - name: Cost
    type: ContiguousIssue
    values: [0, 100]
    step: 10
