title: Turbines on the ridge
short_description: A developer and a village council shape a wind farm before it goes to the planners.
long_description: |
  A developer has leased the ridge above a village and wants to build a wind farm there. With
  the council's support, permission is all but certain. Without it there will be a public
  inquiry, which either side could lose.

  They are meeting in the village hall to agree on **the size of the farm, its distance from
  homes, its hours, and what the village receives**.

issue_description:
  Turbines: How many are built
  Distance: From the nearest turbine to the nearest home
  Village fund: Paid to the village each year
  Nights: How the turbines run from 11 pm to 6 am
issue_format:
  Distance: "{:,} m"
  Village fund: "€{},000"
value_labels:
  Village fund: {0: Nothing}

role_descriptions:
  Developer: |
    You need turbines above all, though each adds less than the last, since the best sites go
    first. Moving back as far as 900 m costs nothing; beyond that you slide off the crest and
    lose the wind. Quiet mode costs little, but stopping at night would hurt.
  Village: |
    Noise is the great fear, so distance comes first, and the first few hundred metres help
    most. A few turbines are tolerable, but each one more spoils the view by more than the last.
    The first €100,000 of a fund would save the school bus and the hall; the rest would be
    merely nice.
hints:
  Developer:
    Most important issue: Turbines
    Without a deal: A two-year inquiry, which you expect to win
  Village:
    Most important issue: Distance
    Without a deal: A two-year inquiry, which you might win
human_role: Village

tags: [nonlinear, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
