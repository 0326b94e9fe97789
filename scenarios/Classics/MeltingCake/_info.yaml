title: The melting cake
short_description: Two cousins divide an ice-cream cake that shrinks with every round of argument.
long_description: |
  Two cousins have won an ice-cream cake at a summer fair. It is marked into **twenty slices**,
  there is no freezer, and the afternoon is hot.

  They take turns to propose how to share it. **Every round that passes makes the cake worth
  less** to both. If they never agree, they are left with a puddle.

issue_description:
  Slices: Slices for the elder cousin; the younger gets the rest
issue_format:
  Slices: "{} to the elder"

role_descriptions:
  Elder: |
    More cake is better, and you do not much mind it soft. Each round costs you 5% of whatever
    you end up with.
  Younger: |
    More cake is better, but you hate it runny. Each round costs you 15% of whatever you end up
    with.
hints:
  Elder:
    Cost of a round: 5% of your share
    Tactic: Find out which of you is in more of a hurry
  Younger:
    Cost of a round: 15% of your share
    Tactic: A fair share later may be less than a small share now
human_role: Younger

tags: [beginner, haggling, time pressure]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
