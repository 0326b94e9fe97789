name: WeddingVenue
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Fee
    type: ContiguousIssue
    values: [4000, 8000]
    step: 500
  - name: Day
    type: CategoricalIssue
    values: [Saturday in June, Friday in June, Saturday in October, Thursday in April]
  - name: Catering
    type: CategoricalIssue
    values: [House caterer, Approved list, Free choice]
  - name: Music ends
    type: CategoricalIssue
    values: [11 pm, Midnight, 1 am, 2 am]
