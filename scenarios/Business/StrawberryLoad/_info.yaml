title: A lorry of strawberries
short_description: A grower and a supermarket bargain over fruit that is ripening as they talk.
long_description: |
  A warm week has brought the strawberries on early, and a grower has eight tonnes picked with
  no order for them. It is six in the morning, and a supermarket's buyer has answered the
  telephone.

  They have until the lorry leaves at noon to agree on **price, amount, packing and waste**. The
  fruit loses freshness all morning, so a late deal is worth less to both than an early one.

issue_description:
  Price: For one kilogram
  Amount: How much the supermarket takes
  Packing: How the fruit arrives
  Waste: Who bears the cost of fruit left unsold
issue_format:
  Price: "€{:.2f}"
  Amount: "{} tonnes"

role_descriptions:
  Grower: |
    Whatever you do not sell today goes for jam, at a loss, so shifting the whole load matters
    even more than the price. Packing in punnets costs you only a little. You have no cold store:
    a deal at noon is worth only 60% of the same deal now.
  Supermarket: |
    Your regular supplier can cover the weekend, so this is a chance for a promotion and no
    more. You want a low price, and punnets with your own label. Four tonnes is ideal, and six
    would sell. A deal at noon is worth 90% of the same deal now.
hints:
  Grower:
    Most important issue: Amount
    Value left at noon: 60%
    Without a deal: The jam factory takes the load
  Supermarket:
    Most important issue: Price
    Value left at noon: 90%
    Without a deal: You keep to your regular supplier
human_role: Supermarket

tags: [time pressure, unequal power, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
