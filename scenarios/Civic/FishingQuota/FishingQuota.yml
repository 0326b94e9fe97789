name: FishingQuota
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Total catch
    type: ContiguousIssue
    values: [120, 300]
    step: 20
  - name: Northern share
    type: ContiguousIssue
    values: [35, 60]
  - name: Access
    type: CategoricalIssue
    values: [Closed, Summer only, All year]
  - name: Inspection
    type: CategoricalIssue
    values: [Logbooks, Port checks, Cameras on board]
