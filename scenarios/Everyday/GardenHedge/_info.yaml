title: The hedge
short_description: Two neighbours decide how far to cut the hedge between their gardens.
long_description: |
  The cypress hedge on the boundary between two gardens has not been cut for years, and now
  stands four metres high. It belongs to both houses, so neither may touch it alone.

  A tree surgeon can come next month. The neighbours must tell him **how high to leave it and
  how often to return**, and agree **who pays**. Otherwise the matter goes to the council, which
  is slow, charges a fee, and seldom pleases anyone.

issue_description:
  Height: The height after cutting
  Trims: Return visits each year
  Cost: The gardener's share of every bill; the other pays the rest
issue_format:
  Height: "{} cm"
  Trims: "{} a year"
  Cost: "{}%"
value_labels:
  Trims: {0: None}

role_descriptions:
  Birdwatcher: |
    Finches nest in the hedge, and it hides your terrace. About three metres would be ideal,
    since even you find it gloomy now. A little either way makes small difference, but two
    metres would lose most of the nests. You live on a pension, so the bill is a real worry.
  Gardener: |
    The hedge shades your vegetables. Any height from 140 to 200 cm is perfect; above that you
    lose light steadily, and from 340 cm nothing ripens. Much lower, and the wind gets in.
    Regular trims matter, the first one most. You can afford to pay more than half.
hints:
  Birdwatcher:
    Most important issue: Height
    Target Height: 300
    Without a deal: You wait for the council's ruling
  Gardener:
    Most important issue: Height
    Target Height: 200
    Without a deal: You complain to the council
human_role: Gardener

tags: [nonlinear, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
