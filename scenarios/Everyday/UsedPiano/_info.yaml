title: The second-hand piano
short_description: "One piano, one price: whatever the buyer saves, the seller loses."
long_description: |
  An upright piano has been advertised at €3,000. It is forty years old and well kept, and a
  tuner has found nothing wrong with it. Similar ones have fetched anything from €1,000 up.

  A buyer has played it, likes it, and has a van waiting outside. **Only the price** is left to
  agree, in steps of €50.

issue_description:
  Price: Paid on collection
issue_format:
  Price: "€{:,}"

role_descriptions:
  Buyer: |
    Your daughter starts lessons next week. A shop has an equally good piano for €2,400, so that
    is the most you would pay. Every euro below it is a euro saved.
  Seller: |
    You are moving to a flat with no room for a piano. A dealer has offered €1,500, so that is
    the least you would take. Every euro above it is a euro gained.
hints:
  Buyer:
    Walk away above: €2,400
    Tactic: The advertised price is an anchor. Set one of your own
  Seller:
    Walk away below: €1,500
    Tactic: Make each concession smaller than the last
human_role: Seller

tags: [beginner, haggling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
