title: The dairy merger
short_description: >-
  Two dairy co-operatives settle twenty terms of a merger, with trillions of possible contracts.
long_description: |
  Supermarkets keep pressing milk prices down, and two farmers' co-operatives have decided that
  they would do better as one. **Coast** is the larger, and bottles fresh milk at a modern
  plant. **Highland** makes cheese at an old creamery in the hills.

  The lawyers have reduced the merger to **twenty open terms**. Nobody can compare every
  possible contract, so the two boards must find out what matters to the other, and trade in
  packages. Without agreement, both carry on alone.

issue_description:
  Highland stake: Highland members' share of the new co-operative
  Board seats: Highland's seats on a board of twelve
  Chief executive: Who runs the business
  Chair: Who chairs the board
  Head office: Where the managers sit
  Name: What goes on the packet
  Creamery guarantee: How long the hill creamery must stay open
  Job guarantee: How long there are no forced redundancies
  Hill premium: Extra paid for a litre of hill milk
  Collection charge: How members pay for the milk tanker
  Debt pooled: How much of Coast's loan for its plant is shared
  Pension gap: How much of Highland's pension shortfall is shared
  Profit retained: Profit that is reinvested and not paid out
  First investment: The first big project
  Exit notice: The notice that a member must give to leave
  Voting: How votes are counted at general meetings
  Software: Which system handles orders and accounts
  Organic range: What becomes of the organic products
  Farm shops: How many of Highland's six shops stay open
  Completion: Time until the merger takes effect
issue_format:
  Highland stake: "{}%"
  Board seats: "{} of 12"
  Creamery guarantee: "{} years"
  Job guarantee: "{} months"
  Hill premium: "{}c a litre"
  Debt pooled: "{}%"
  Pension gap: "{}%"
  Profit retained: "{}%"
  Exit notice: "{} months"
  Farm shops: "{} shops"
  Completion: "{} months"
value_labels:
  Creamery guarantee: {0: None}
  Job guarantee: {0: None}
  Hill premium: {0: None}
  Farm shops: {0: None}

role_descriptions:
  Coast: |
    Your new plant came with a heavy loan. After your members' share of the business, what
    matters is pooling that debt and having your own chief executive in charge. You want profits
    reinvested, members tied in, and an early completion. You have little feeling about names,
    chairs or shops. You would like to keep your software and expand the organic range.
  Highland: |
    The creamery is the largest employer in the hills, and keeping it open is what your members
    care about most. Then come your stake, a premium for hill milk, and the name on the cheese.
    Your farms are small and remote, so flat collection charges and one vote a member suit you.
    Your chief executive is about to retire, and you would gladly be rid of your software.
hints:
  Coast:
    Most important issue: Highland stake
    Without a deal: You refinance the plant alone, at a higher rate
  Highland:
    Most important issue: Creamery guarantee
    Without a deal: You stay independent, and slowly lose members
human_role: Highland

tags: [large, log-rolling, compatible issues]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
