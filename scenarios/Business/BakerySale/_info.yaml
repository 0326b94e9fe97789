title: Selling the bakery
short_description: A baker and a buyer cannot agree on what a business is worth, because they expect different futures.
long_description: |
  A baker is retiring, and a regional chain would like to buy her business. Half of its sales go
  to one supermarket, whose contract comes up for renewal in a year. Nobody knows whether it will
  be renewed.

  They must settle **the price, any bonus to be paid if the contract is renewed, and how long the
  baker stays on to help**. A point is €1,000, as each side expects things to turn out.

issue_description:
  Price: Paid on the day of the sale
  Bonus: Paid in a year, and only if the supermarket renews
  Handover: How long the baker stays on, unpaid

role_descriptions:
  Baker: |
    You have supplied the supermarket for twenty years, and put the chance of renewal at 80%. So a
    bonus of €100,000 is worth €80,000 to you. Your manager would buy the bakery in instalments
    worth €440,000, and you will not take less. Three more months of early mornings would be
    bearable, but a year would spoil your plans.
  Chain: |
    You hear that the supermarket is building its own bakery, and put the chance of renewal at
    30%. On those odds the business is worth €400,000 to you, and your points are your profit. A
    bonus of €100,000 costs you only €30,000, since you will probably never pay it. The baker's
    help would be valuable, in the first three months above all.
hints:
  Baker:
    Most important issue: Price
    Without a deal: Your manager buys it
  Chain:
    Most important issue: Price
    Without a deal: You keep your money
human_role: Baker

tags: [points table, contingent contract]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
