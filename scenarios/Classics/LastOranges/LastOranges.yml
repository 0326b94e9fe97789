name: LastOranges
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Peel
    type: ContiguousIssue
    values: [0, 100]
    step: 25
  - name: Juice
    type: ContiguousIssue
    values: [0, 100]
    step: 25
  - name: Bill
    type: ContiguousIssue
    values: [0, 20000]
    step: 2500
