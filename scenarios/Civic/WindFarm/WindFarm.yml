name: WindFarm
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Turbines
    type: ContiguousIssue
    values: [4, 14]
  - name: Distance
    type: ContiguousIssue
    values: [500, 1500]
    step: 100
  - name: Village fund
    type: ContiguousIssue
    values: [0, 200]
    step: 25
  - name: Nights
    type: CategoricalIssue
    values: [Full power, Quiet mode, Stopped]
