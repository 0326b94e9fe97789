title: The freelance contract
short_description: >-
  An illustrator and a publisher set a fee, a deadline and an advance, to any figure they like.
long_description: |
  A publisher wants thirty pictures for a children's atlas, and has found an illustrator whose
  style is right.

  There is no price list. **The fee, the deadline and the share paid in advance** can each be
  any number within its range, so there is always room for one more small concession.

issue_description:
  Fee: For all thirty pictures
  Deadline: Time until the last picture is due
  Advance: The share of the fee paid on signing
issue_format:
  Fee: "€{:,.0f}"
  Deadline: "{:.1f} weeks"
  Advance: "{:.0f}%"

role_descriptions:
  Illustrator: |
    The fee comes first, but a client has just gone bankrupt owing you money, so cash in advance
    is worth a lot. Six weeks would mean working nights. Each extra week helps, though less than
    the one before.
  Publisher: |
    The deadline matters as much as the fee, because the atlas must be ready for the autumn book
    fair. A week or two beyond six costs little, but each further week costs more than the last.
    Paying early costs you little.
hints:
  Illustrator:
    Most important issue: Fee
    Without a deal: You take on greetings cards
  Publisher:
    Without a deal: You buy stock pictures
human_role: Publisher

tags: [continuous, nonlinear, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
