title: The coalition's budget
short_description: Three parties on a hung council must pass a budget that adds up.
long_description: |
  No party has a majority on the town council, and the budget needs the votes of all three.
  There is **€4 million** to spend, in whole millions, on housing, transport and a cut in local
  tax.

  Every euro must be allotted, so more for one purpose is less for another. The parties must
  also choose **who chairs the finance committee**. If no budget passes, last year's is carried
  over and the money stays in the bank.

issue_description:
  Housing: New homes for rent
  Transport: Buses and cycle paths
  Tax cut: Money returned to taxpayers
  Chair: The party that chairs the finance committee
issue_format:
  Housing: "€{} million"
  Transport: "€{} million"
  Tax cut: "€{} million"
value_labels:
  Housing: {0: Nothing}
  Transport: {0: Nothing}
  Tax cut: {0: Nothing}

role_descriptions:
  Ecologists: |
    You were elected to mend the buses, and the first million does the most good. Housing is
    your second cause. A tax cut is a waste, but a small one is bearable. If you cannot have the
    chair, you would rather the Tenants did.
  Ratepayers: |
    You promised a tax cut, and cannot go home without one. Your voters also use the buses, and
    some have children who need homes. The chair would let you watch the spending, and could
    make up for a smaller cut.
  Tenants: |
    Six hundred families are waiting for a home, and the first million does the most good. Buses
    come second. You dislike tax cuts. If you cannot have the chair, you would rather the
    Ecologists did.
hints:
  Ecologists:
    Most important issue: Transport
    Without a deal: You campaign against the other two
  Ratepayers:
    Most important issue: Tax cut
    Without a deal: The money stays unspent, which you can defend
  Tenants:
    Most important issue: Housing
    Without a deal: You campaign against the other two

tags: [multiparty, listed outcomes]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
