name: HouseSale
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Price
    type: ContiguousIssue
    values: [320000, 360000]
    step: 2500
  - name: Roof
    type: CategoricalIssue
    values: [Seller pays, Split evenly, Buyer pays]
  - name: Completion
    type: DiscreteCardinalIssue
    values: [4, 8, 12]
  - name: Contents
    type: CategoricalIssue
    values: [Nothing, Appliances, Appliances and furniture]
