# HANI's Grocery display expects four counts from 0 to 4, of what the person playing gets.
name: Grocery
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Apple
    type: ContiguousIssue
    values: [0, 4]
  - name: Banana
    type: ContiguousIssue
    values: [0, 4]
  - name: Orange
    type: ContiguousIssue
    values: [0, 4]
  - name: Watermelon
    type: ContiguousIssue
    values: [0, 4]
