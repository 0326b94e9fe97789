name: JobOffer
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Salary
    type: DiscreteCardinalIssue
    values: [52000, 55000, 58000, 61000, 64000]
  - name: Remote days
    type: ContiguousIssue
    values: [0, 4]
  - name: Start
    type: DiscreteCardinalIssue
    values: [2, 4, 8, 12]
  - name: Leave
    type: DiscreteCardinalIssue
    values: [24, 26, 28, 30]
  - name: Signing bonus
    type: DiscreteCardinalIssue
    values: [0, 2000, 4000, 6000]
  - name: Office
    type: CategoricalIssue
    values: [Harbour, Old town, Airport]
