title: The camper van
short_description: A buyer has driven three hours to see a van, and the seller has put the kettle on.
long_description: |
  A camper van is advertised at €20,000. The buyer has driven three hours to see it, the test
  drive went well, and the two have found that they like the same campsites.

  Over tea they turn to **the price, the worn tyres, the awning and the day of collection**. A
  point is €100. Either may walk away.

issue_description:
  Price: Paid on collection
  Tyres: Whether the seller replaces them first
  Awning: Whether it comes with the van
  Collection: When the buyer takes the van

role_descriptions:
  Buyer: |
    You like the van, and would hate to have come for nothing. But a garage near home has one just
    as good for €18,000, with new tyres and an awning, ready this week. Tyres would cost you €700
    and an awning €600. Waiting a month would lose you a €200 booking.
  Seller: |
    You would like the van to go to someone who will love it. But a dealer will pay €18,000 for it
    as it stands, and collect it in a month, after your last trip. That trip is worth €400 to you.
    Your brother would fit tyres for €400, and a neighbour will give you €300 for the awning.
hints:
  Buyer:
    Most important issue: Price
    Without a deal: You buy the garage's van
  Seller:
    Most important issue: Price
    Without a deal: The dealer takes it
human_role: Buyer

tags: [points table, no zone of agreement, beginner]
rules: {no-acceptable-deal: off}  # That is the lesson: the best result is to walk away.
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
