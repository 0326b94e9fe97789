# HANI's Island display expects the values 'agent' and 'human'. _info.yaml gives them labels.
name: Island
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Compass
    type: CategoricalIssue
    values: [agent, human]
  - name: Container
    type: CategoricalIssue
    values: [agent, human]
  - name: Food
    type: CategoricalIssue
    values: [agent, human]
  - name: Hammer
    type: CategoricalIssue
    values: [agent, human]
  - name: Knife
    type: CategoricalIssue
    values: [agent, human]
  - name: Match
    type: CategoricalIssue
    values: [agent, human]
  - name: Medicine
    type: CategoricalIssue
    values: [agent, human]
  - name: Rope
    type: CategoricalIssue
    values: [agent, human]
