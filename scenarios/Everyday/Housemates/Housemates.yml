name: Housemates
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Attic
    type: CategoricalIssue
    values: [Nurse, Drummer, Student]
  - name: Bills
    type: CategoricalIssue
    values: [Equal thirds, Drummer pays half, By income]
  - name: Quiet hours
    type: CategoricalIssue
    values: [From 8 pm, From 10 pm, From midnight, None]
  - name: Cleaning
    type: CategoricalIssue
    values: [Rota, Paid cleaner, As needed]
  - name: Guests
    type: CategoricalIssue
    values: [Weekends only, With notice, Any time]
