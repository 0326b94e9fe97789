name: SoftwareLicence
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Price
    type: ContiguousIssue
    values: [4, 12]
    step: 2
  - name: Term
    type: DiscreteCardinalIssue
    values: [1, 2, 3, 5]
  - name: Support
    type: CategoricalIssue
    values: [Email, Office hours, Round the clock]
  - name: Hosting
    type: CategoricalIssue
    values: [Shared cloud, Private cloud, On site]
  - name: Payment
    type: CategoricalIssue
    values: [Monthly, Quarterly, Yearly]
