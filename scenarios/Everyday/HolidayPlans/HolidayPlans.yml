name: HolidayPlans
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Place
    type: CategoricalIssue
    values: [Beach, Mountains, Capital city, Wine country]
  - name: Lodging
    type: CategoricalIssue
    values: [Tent, Hostel, Guest house, Hotel]
  - name: Transport
    type: CategoricalIssue
    values: [Coach, Train, Car, Plane]
  - name: Nights
    type: DiscreteCardinalIssue
    values: [3, 5, 7, 10, 14]
