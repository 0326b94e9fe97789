title: "Trade: coffee by the crate"
short_description: A café and a coffee roaster agree on how many crates to trade, and at what price.
long_description: |
  A café is placing its first order with a small coffee roaster across town. The samples were
  good, and both would like the order to go ahead before the month's roasting is scheduled.

  Two things are left to settle: **how many crates** the café takes, and **the price of each**.
  There is no deal unless both are agreed.

issue_description:
  Quantity: Crates in the order
  Price: The price of one crate
issue_format:
  Quantity: "{} crates"
  Price: "${}"
value_labels:
  Quantity: {1: 1 crate}

role_descriptions:
  Buyer: |
    You run the café. You get through four crates a month and can squeeze a fifth into the store
    room. With fewer you run out; with more the beans go stale. Getting the amount right matters
    more than the price. Without a deal you stay with a wholesaler whose coffee is merely
    adequate.
  Seller: |
    You run the roastery. Eight crates fill one batch exactly, and any more mean overtime. But
    green beans have become dear, so the price matters more than twice as much as the amount.
    Without a deal you sell the batch by the bag at the weekend market.
hints:
  Buyer:
    Most important issue: Quantity
    Target Quantity: 4
    Without a deal: You stay with the wholesaler
  Seller:
    Most important issue: Price
    Target Quantity: 8
    Without a deal: You sell at the weekend market
human_role: Seller

tags: [beginner, log-rolling, nonlinear]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
