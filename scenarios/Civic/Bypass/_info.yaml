title: The bypass
short_description: A road agency and a parish choose a route, and the shortest one crosses an old burial ground.
long_description: |
  Lorries have shaken the village for years, and a bypass has at last been funded. The shortest
  route crosses a burial ground that was closed a century ago. The law allows graves to be moved.

  The road agency wants the parish's consent, to avoid an inquiry. They must settle **the route, a
  payment to the parish, a noise barrier, a footbridge and the start of work**.

issue_description:
  Route: Where the road runs
  Payment: From the agency to the parish
  Noise barrier: Between the road and the houses
  Footbridge: On the path to the school
  Start: When the diggers arrive

role_descriptions:
  Road agency: |
    The route matters most: every bend adds to the cost. In your experience objectors have a
    price, and you have a fund for paying it, though you would like to keep what you can. Your
    contractor is free this spring. A barrier and a footbridge are modest items.
  Parish: |
    Your families lie in that ground. No sum would make you agree to a road through it, and you
    would take an offer of money for it as an insult. A road along the wall you could live with.
    After that you care about quiet and about a safe crossing to the school, both more than about
    a payment. You would slightly prefer one last peaceful summer.
hints:
  Road agency:
    Most important issue: Route
    Without a deal: A public inquiry delays the road by two years
  Parish:
    Most important issue: Route
    Without a deal: You fight at a public inquiry
human_role: Road agency

tags: [points table, deal-breaker, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
