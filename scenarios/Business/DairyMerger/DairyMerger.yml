name: DairyMerger
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Highland stake
    type: DiscreteCardinalIssue
    values: [30, 33, 36, 39, 42, 45]
  - name: Board seats
    type: ContiguousIssue
    values: [3, 7]
  - name: Chief executive
    type: CategoricalIssue
    values: [From Coast, From Highland, Outsider, Joint]
  - name: Chair
    type: CategoricalIssue
    values: [From Coast, From Highland, Independent, Alternating]
  - name: Head office
    type: CategoricalIssue
    values: [Port, Hills, Midway, Both sites]
  - name: Name
    type: CategoricalIssue
    values: [Coast, Highland, Both names, A new name]
  - name: Creamery guarantee
    type: DiscreteCardinalIssue
    values: [0, 2, 4, 7, 10]
  - name: Job guarantee
    type: DiscreteCardinalIssue
    values: [0, 12, 24, 36]
  - name: Hill premium
    type: ContiguousIssue
    values: [0, 4]
  - name: Collection charge
    type: CategoricalIssue
    values: [Flat, Two zones, Capped by distance, Full distance]
  - name: Debt pooled
    type: DiscreteCardinalIssue
    values: [0, 25, 50, 75, 100]
  - name: Pension gap
    type: DiscreteCardinalIssue
    values: [0, 25, 50, 75, 100]
  - name: Profit retained
    type: DiscreteCardinalIssue
    values: [20, 30, 40, 50, 60]
  - name: First investment
    type: CategoricalIssue
    values: [Bottling line, Cheese cellar, Whey plant, Tanker fleet]
  - name: Exit notice
    type: DiscreteCardinalIssue
    values: [6, 12, 18, 24, 36]
  - name: Voting
    type: CategoricalIssue
    values: [By member, Mostly by member, Mostly by volume, By volume]
  - name: Software
    type: CategoricalIssue
    values: [Coast system, Highland system, New system, Keep both]
  - name: Organic range
    type: CategoricalIssue
    values: [Drop, Keep, Expand, Own brand]
  - name: Farm shops
    type: DiscreteCardinalIssue
    values: [0, 2, 4, 6]
  - name: Completion
    type: DiscreteCardinalIssue
    values: [3, 6, 9, 12, 18]
