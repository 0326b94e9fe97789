name: Cofounders
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Inventor stake
    type: ContiguousIssue
    values: [30, 50]
    step: 5
  - name: Chief executive
    type: CategoricalIssue
    values: [Inventor, Manager, Hired later]
  - name: Salaries
    type: DiscreteCardinalIssue
    values: [30000, 45000, 60000, 75000]
  - name: Vesting
    type: ContiguousIssue
    values: [0, 4]
  - name: Patent
    type: CategoricalIssue
    values: [Licensed to the company, Returns if it fails, Sold outright]
  - name: First market
    type: CategoricalIssue
    values: [Water utilities, Factories, Homes]
