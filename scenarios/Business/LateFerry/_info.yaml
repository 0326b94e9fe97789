title: The late ferry
short_description: A ferry line and a shipyard share out a loss that neither can avoid.
long_description: |
  An island's new ferry was due in March. A fire in the paint shop has set the work back, the old
  ferry has already been sold, and the summer timetable is in print.

  The two firms meet to rewrite the contract: **the delivery date, a cut in the price, a stand-in
  ship, the last payment and the warranty**. A point is €1,000, won or lost against the budget,
  so even a good deal may total less than zero. If they cannot agree, they go to court.

issue_description:
  Delivery: When the ferry is handed over
  Price cut: Taken off the price, for the delay
  Stand-in ship: What sails the route until then
  Last payment: When the rest of the price falls due
  Warranty: How long the yard mends faults for nothing

role_descriptions:
  Island line: |
    You earn the year's money in summer, so each month of delay hurts more than the one before.
    A price cut comes next. Chartering a ship at short notice is dear, and almost any hull would
    do. After a fire you would like a long warranty. Your bank is patient, so it matters least
    when you pay.
  Shipyard: |
    The fire has emptied your account, and you are borrowing at a cruel rate: being paid early is
    worth nearly as much as avoiding the largest price cut. May would mean night shifts, but June
    costs less than half as much. An old ferry of yours lies idle at the quay. You trust your
    work for three years, and are less sure of five.
hints:
  Island line:
    Most important issue: Delivery
    Without a deal: You win in court, years from now
  Shipyard:
    Most important issue: Price cut
    Without a deal: You pay damages, and both sides' lawyers
human_role: Island line

tags: [points table, negative points, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
