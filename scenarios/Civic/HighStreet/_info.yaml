title: Redesigning the high street
short_description: >-
  Shopkeepers and residents choose a street plan whose parts only work in certain combinations.
long_description: |
  The high street must be dug up for a new sewer, and the council will put it back in whatever
  form the shopkeepers and the residents agree on. If they do not agree, the council's engineers
  will choose a plan of their own.

  There are **five choices** to make. They affect one another: a cycle lane beside heavy traffic
  is not the same as one on a quiet street, and a car ban feels different when there is a bus.

issue_description:
  Traffic: What may drive along the street
  Parking: Where shoppers leave their cars
  Cycle lane: What is provided for bicycles
  Buses: What happens to the bus route
  Trees: What is planted

role_descriptions:
  Residents: |
    You want a street that children can cross and cycle along. A car ban is best, and one-way
    traffic helps. A protected lane is worth much more once traffic is cut, and an avenue of
    trees only thrives if the kerbside parking goes. Frequent buses are welcome in any plan.
  Shopkeepers: |
    Customers must be able to reach you. Best is passing traffic with parking at the door. A car
    ban could work, but only with both a car park and frequent buses. A protected cycle lane gets
    in the way of deliveries. Some greenery would be welcome, and planters more than big trees,
    which would hide your signs.
hints:
  Residents:
    Best pairing: No cars, with a protected cycle lane
    Without a deal: The engineers choose
  Shopkeepers:
    Best pairing: Two-way traffic, with kerbside parking
    Without a deal: The engineers choose
human_role: Shopkeepers

tags: [non-additive]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
