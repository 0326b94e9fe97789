# The words for the scenario's page, and for whoever plays it. Every key is optional.
title: $name
short_description: A buyer and a seller agree on the sale of a used machine.
long_description: |
  Tell the story here, in Markdown: who the parties are, and why they need a deal.
issue_description:
  Price: What the buyer pays
  Warranty: The years for which the seller pays for repairs
  Delivery: Whether the seller brings the machine round
human_role: buyer  # The party that a person plays
hints:  # Checked against each party's numbers
  buyer:
    Most Important Item: Warranty
  seller:
    Most Important Item: Price
# tags: [retail]
# authors: [Your name]
# license: CC-BY-4.0
# publish: story  # 'story' keeps preferences off the site, and 'false' the whole scenario
