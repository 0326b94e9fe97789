title: The book deal
short_description: A novelist and a publisher agree on terms whose worth depends on one another.
long_description: |
  A first novel has won a small prize, and a publisher wants the second. The manuscript is
  finished.

  Four terms are open: **the advance, the royalty, the marketing budget and the film rights**.
  They cannot be judged one at a time, because a royalty is paid on each copy sold, and sales
  depend on marketing.

issue_description:
  Advance: Paid on signing, and never repaid
  Royalty: The author's share of the cover price
  Marketing: What the publisher promises to spend
  Film rights: Who may sell the story to a studio
issue_format:
  Advance: "€{},000"
  Royalty: "{}%"
  Marketing: "€{},000"
value_labels:
  Marketing: {0: Nothing}

role_descriptions:
  Author: |
    You believe in this book. A high royalty is worth little if nobody hears of it, and a great
    deal if it is promoted, so press for the two together. You also need the advance, to live on
    while you write the next. A director has already asked about the story, so you would like to
    keep the film rights.
  Publisher: |
    A large advance is money lost if the book fails. Marketing pays for itself handsomely at a
    low royalty, but at the top rate the author takes all that it brings in. Film rights would
    be a welcome extra.
hints:
  Author:
    Best pairing: A high royalty with a large marketing budget
    Without a deal: You publish it yourself
  Publisher:
    Best pairing: A low royalty with a large marketing budget
    Without a deal: You give the slot to another novel
human_role: Publisher

tags: [non-additive]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
