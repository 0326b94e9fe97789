title: The house on the corner
short_description: A buyer and a seller, both with other options, look for terms that each can accept.
long_description: |
  A three-bedroom house has been on the market for two months at €360,000. The survey is back:
  the house is sound, but the roof needs €8,000 of work.

  Buyer and seller have agreed to one last meeting on **the price, the roof, the date and the
  contents**. Either may walk away, and neither knows how readily the other would.

issue_description:
  Price: Paid on completion
  Roof: Who pays for the repair
  Completion: Time until the keys change hands
  Contents: What stays in the house
issue_format:
  Price: "€{:,}"
  Completion: "{} weeks"

role_descriptions:
  Buyer: |
    You have seen another house that is nearly as good. This one, empty and in twelve weeks,
    matches it if the price and your part of the roof come to €340,000. You own almost nothing,
    so the appliances and furniture would be worth nearly €6,000 more to you. Moving in four
    weeks would save you about €3,500 in rent.
  Seller: |
    You could let the house and sell next year. That is as good as clearing €340,000 after the
    roof, keeping the contents and leaving in four weeks. But your new flat is not ready, and
    twelve weeks would save you nearly €7,000 in hotels and storage. The contents would fetch
    little more than €2,000.
hints:
  Buyer:
    Most important issue: Price
    Without a deal: You buy the other house
    Tactic: If the money will not meet, look at the small terms
  Seller:
    Most important issue: Price
    Without a deal: You let the house for a year
    Tactic: If the money will not meet, look at the small terms
human_role: Seller

tags: [narrow zone, haggling, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
