title: The only supplier
short_description: >-
  A maker of electric bicycles renews its contract with the one firm that can supply its motors.
long_description: |
  A small firm builds electric cargo bicycles around a motor from a large manufacturer. Their
  contract runs out at the end of the quarter, and the manufacturer has proposed a steep rise
  from the present €220 a motor.

  Purchasing and sales meet to agree on **price, volume, payment, delivery and warranty**.
  Neither has said what it would do without the other.

issue_description:
  Price: For one motor
  Commitment: The fewest motors to be bought each year
  Payment: Time allowed to pay an invoice
  Lead time: Time from order to delivery
  Warranty: How long faulty motors are replaced
issue_format:
  Price: "€{}"
  Commitment: "{:,} motors"
  Payment: "{} days"
  Lead time: "{} weeks"
  Warranty: "{} years"
value_labels:
  Warranty: {1: 1 year}

role_descriptions:
  Bicycle maker: |
    Your frames fit no other motor, and a redesign would stop production for a year. You need a
    deal, so aim to make a dear one bearable. Cash is short, which makes time to pay worth
    almost as much as the price, and you give your own customers a two-year warranty. Sales are
    growing, so 4,000 motors is within reach.
  Motor maker: |
    A scooter firm would take the same production slots at a good price, so you can afford to be
    firm. You want a high price and a large, certain volume. You have plenty of cash, and your
    motors seldom fail, so payment terms and warranty are cheap things to give.
hints:
  Bicycle maker:
    Most important issue: Price
    Without a deal: A year's redesign, with nothing to sell
  Motor maker:
    Most important issue: Price
    Without a deal: The slots go to the scooter firm
human_role: Motor maker

tags: [unequal power, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
