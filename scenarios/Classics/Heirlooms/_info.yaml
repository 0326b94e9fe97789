title: Two heirlooms
short_description: A sister and a brother inherit a clock and a table, and neither can be cut in half.
long_description: |
  A grandmother has left her long-case clock and her dining table to two grandchildren, in equal
  shares. An auction would raise €2,000 for the clock and €1,000 for the table.

  They must decide **who gets each piece, and whether one pays the other**. A point is €100. If
  they cannot agree, both pieces are auctioned and the money is split.

issue_description:
  Clock: Who gets it
  Table: Who gets it
  Payment: Money that passes between the two

role_descriptions:
  Sister: |
    You learnt to tell the time from that clock, and it is worth €4,000 to you. The table would
    fit your kitchen, and is worth €1,800. You have savings, so you could pay for what you take.
  Brother: |
    The clock would look well in your hall, and is worth €2,400 to you. The table is rather large
    for your flat, but still worth €1,200. One piece each sounds fair, though money is just as
    good to you.
hints:
  Sister:
    Most important issue: Payment
    Without a deal: You get €1,500 from the auction
  Brother:
    Most important issue: Payment
    Without a deal: You get €1,500 from the auction
human_role: Sister

tags: [points table, side payment, fair division, beginner]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
