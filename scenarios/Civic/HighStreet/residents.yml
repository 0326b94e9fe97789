name: Residents
type: HyperRectangleUtilityFunction
reserved_value: 0.3
# Issues are numbered from 0: Traffic, Parking, Cycle lane, Buses, Trees.
# An outcome earns the utility of every line that it matches.
outcome_ranges:
  - {0: No cars}
  - {0: One-way}
  - {2: Protected}
  - {2: Painted}
  - {0: No cars, 2: Protected}
  - {0: One-way, 2: Protected}
  - {1: Car park behind, 4: Avenue}
  - {1: None, 4: Avenue}
  - {4: Planters}
  - {3: Every ten minutes}
  - {3: As now}
utilities: [0.25, 0.12, 0.1, 0.04, 0.2, 0.16, 0.2, 0.25, 0.07, 0.2, 0.1]
