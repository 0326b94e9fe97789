name: FreelanceProject
type: CartesianOutcomeSpace
issues:
  - name: Fee
    type: ContinuousIssue
    values: [6000.0, 11000.0]
  - name: Deadline
    type: ContinuousIssue
    values: [6.0, 16.0]
  - name: Advance
    type: ContinuousIssue
    values: [0.0, 50.0]
