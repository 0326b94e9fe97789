title: The marathon's sponsor
short_description: A running club and a bank strike a deal, and then try to tell who won.
long_description: |
  A club of volunteers has run the town's marathon for forty years, and its costs have outgrown
  the entry fees. A bank has offered to sponsor it.

  They must settle **the money, the race's name, the runners' addresses, the finish and the
  term**. Each side keeps score in its own way. When you have finished, compare totals, and
  discuss who did better.

issue_description:
  Money: Paid by the bank each year
  Name: What the race is called
  Addresses: Which runners' addresses the bank receives
  Finish: Where the race ends
  Term: How long the sponsorship lasts

role_descriptions:
  Running club: |
    Your committee has rated each option. Money comes first, though the first thousands help most.
    The race's old name is nearly as dear, and adding the bank's after it would hurt much less
    than replacing it. Runners should be asked before their addresses are passed on. A long term
    would spare you this meeting. Moving the finish is a small nuisance.
  Bank: |
    Your marketing department scores each option by the customers that it should bring, or that
    the money could bring elsewhere. The sum matters most, and then having your name on the race.
    A finish outside your head office would put it on the evening news. Runners who agree to hear
    from you are most of a list's value. You slightly prefer a short term.
hints:
  Running club:
    Most important issue: Money
    Without a deal: You double the entry fee
  Bank:
    Most important issue: Money
    Without a deal: You sponsor a golf tournament
human_role: Running club

tags: [points table, different scales]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
