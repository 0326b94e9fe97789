name: Shopkeepers
type: HyperRectangleUtilityFunction
reserved_value: 0.5
# Issues are numbered from 0: Traffic, Parking, Cycle lane, Buses, Trees.
# An outcome earns the utility of every line that it matches.
outcome_ranges:
  - {0: Two-way}
  - {0: One-way}
  - {0: Two-way, 1: Kerbside}
  - {0: One-way, 1: Kerbside}
  - {0: Two-way, 1: Car park behind}
  - {0: One-way, 1: Car park behind}
  - {0: No cars, 1: Car park behind, 3: Every ten minutes}
  - {2: None}
  - {2: Painted}
  - {3: Every ten minutes}
  - {3: As now}
  - {4: Planters}
  - {4: Avenue}
utilities: [0.15, 0.1, 0.45, 0.4, 0.3, 0.33, 0.36, 0.15, 0.12, 0.15, 0.08, 0.1, 0.04]
