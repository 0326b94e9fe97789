name: CoalitionBudget
type: SubsetCartesianOutcomeSpace
issues:
  - name: Housing
    type: ContiguousIssue
    values: [0, 4]
  - name: Transport
    type: ContiguousIssue
    values: [0, 4]
  - name: Tax cut
    type: ContiguousIssue
    values: [0, 4]
  - name: Chair
    type: CategoricalIssue
    values: [Ecologists, Ratepayers, Tenants]
outcomes:
  - [0, 0, 4, Ecologists]
  - [0, 0, 4, Ratepayers]
  - [0, 0, 4, Tenants]
  - [0, 1, 3, Ecologists]
  - [0, 1, 3, Ratepayers]
  - [0, 1, 3, Tenants]
  - [0, 2, 2, Ecologists]
  - [0, 2, 2, Ratepayers]
  - [0, 2, 2, Tenants]
  - [0, 3, 1, Ecologists]
  - [0, 3, 1, Ratepayers]
  - [0, 3, 1, Tenants]
  - [0, 4, 0, Ecologists]
  - [0, 4, 0, Ratepayers]
  - [0, 4, 0, Tenants]
  - [1, 0, 3, Ecologists]
  - [1, 0, 3, Ratepayers]
  - [1, 0, 3, Tenants]
  - [1, 1, 2, Ecologists]
  - [1, 1, 2, Ratepayers]
  - [1, 1, 2, Tenants]
  - [1, 2, 1, Ecologists]
  - [1, 2, 1, Ratepayers]
  - [1, 2, 1, Tenants]
  - [1, 3, 0, Ecologists]
  - [1, 3, 0, Ratepayers]
  - [1, 3, 0, Tenants]
  - [2, 0, 2, Ecologists]
  - [2, 0, 2, Ratepayers]
  - [2, 0, 2, Tenants]
  - [2, 1, 1, Ecologists]
  - [2, 1, 1, Ratepayers]
  - [2, 1, 1, Tenants]
  - [2, 2, 0, Ecologists]
  - [2, 2, 0, Ratepayers]
  - [2, 2, 0, Tenants]
  - [3, 0, 1, Ecologists]
  - [3, 0, 1, Ratepayers]
  - [3, 0, 1, Tenants]
  - [3, 1, 0, Ecologists]
  - [3, 1, 0, Ratepayers]
  - [3, 1, 0, Tenants]
  - [4, 0, 0, Ecologists]
  - [4, 0, 0, Ratepayers]
  - [4, 0, 0, Tenants]
