name: HighStreet
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Traffic
    type: CategoricalIssue
    values: [Two-way, One-way, No cars]
  - name: Parking
    type: CategoricalIssue
    values: [Kerbside, Car park behind, None]
  - name: Cycle lane
    type: CategoricalIssue
    values: [None, Painted, Protected]
  - name: Buses
    type: CategoricalIssue
    values: [As now, Every ten minutes, Diverted]
  - name: Trees
    type: CategoricalIssue
    values: [None, Planters, Avenue]
