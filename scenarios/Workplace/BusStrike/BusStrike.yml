name: BusStrike
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Pay rise
    type: ContiguousIssue
    values: [2, 7]
  - name: Length
    type: DiscreteCardinalIssue
    values: [1, 2, 3]
  - name: Split shifts
    type: CategoricalIssue
    values: [Banned, Volunteers only, Two a week, Unlimited]
  - name: Sunday service
    type: CategoricalIssue
    values: [As now, Half as much again, Doubled]
  - name: Cab screens
    type: CategoricalIssue
    values: [None, Night buses, Whole fleet]
