name: RiverWater
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Irrigation cut
    type: DiscreteCardinalIssue
    values: [0, 10, 20, 30, 40]
  - name: City limits
    type: CategoricalIssue
    values: [No limits, Hosepipe ban, Ban and higher tariff, Rationing]
  - name: Wetland flow
    type: DiscreteCardinalIssue
    values: [2, 4, 6, 8]
  - name: Drip fund
    type: DiscreteCardinalIssue
    values: [0, 2, 4, 6]
  - name: First claim
    type: CategoricalIssue
    values: [City, Farms, Shared]
