# What the parties must agree on. A deal picks one value for each issue.
name: $name
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Price
    type: DiscreteCardinalIssue  # A list of numbers
    values: [400, 500, 600, 700]
  - name: Warranty
    type: ContiguousIssue  # Every whole number from the first to the last
    values: [0, 4]
  - name: Delivery
    type: CategoricalIssue  # A list of words
    values: [Collected, Delivered]
