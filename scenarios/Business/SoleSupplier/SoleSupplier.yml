name: SoleSupplier
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Price
    type: ContiguousIssue
    values: [220, 300]
    step: 10
  - name: Commitment
    type: DiscreteCardinalIssue
    values: [2000, 3000, 4000, 5000]
  - name: Payment
    type: DiscreteCardinalIssue
    values: [15, 30, 60, 90]
  - name: Lead time
    type: DiscreteCardinalIssue
    values: [4, 8, 12, 16]
  - name: Warranty
    type: DiscreteCardinalIssue
    values: [1, 2, 3]
