name: HolidayRota
type: SubsetCartesianOutcomeSpace
issues:
  - name: Christmas Eve
    type: CategoricalIssue
    values: [Senior, Junior]
  - name: Christmas Day
    type: CategoricalIssue
    values: [Senior, Junior]
  - name: Boxing Day
    type: CategoricalIssue
    values: [Senior, Junior]
  - name: New Year's Eve
    type: CategoricalIssue
    values: [Senior, Junior]
  - name: New Year's Day
    type: CategoricalIssue
    values: [Senior, Junior]
  - name: Easter Sunday
    type: CategoricalIssue
    values: [Senior, Junior]
outcomes:
  - [Senior, Senior, Junior, Senior, Junior, Junior]
  - [Senior, Senior, Junior, Junior, Senior, Junior]
  - [Senior, Junior, Senior, Senior, Junior, Junior]
  - [Senior, Junior, Senior, Junior, Senior, Junior]
  - [Senior, Junior, Junior, Senior, Junior, Senior]
  - [Senior, Junior, Junior, Junior, Senior, Senior]
  - [Junior, Senior, Senior, Senior, Junior, Junior]
  - [Junior, Senior, Senior, Junior, Senior, Junior]
  - [Junior, Senior, Junior, Senior, Junior, Senior]
  - [Junior, Senior, Junior, Junior, Senior, Senior]
  - [Junior, Junior, Senior, Senior, Junior, Senior]
  - [Junior, Junior, Senior, Junior, Senior, Senior]
