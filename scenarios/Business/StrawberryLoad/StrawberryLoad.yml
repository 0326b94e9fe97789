name: StrawberryLoad
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Price
    type: DiscreteCardinalIssue
    values: [2.0, 2.25, 2.5, 2.75, 3.0, 3.25, 3.5]
  - name: Amount
    type: DiscreteCardinalIssue
    values: [2, 4, 6, 8]
  - name: Packing
    type: CategoricalIssue
    values: [Loose trays, Farm punnets, Own-brand punnets]
  - name: Waste
    type: CategoricalIssue
    values: [Grower pays, Shared, Supermarket pays]
