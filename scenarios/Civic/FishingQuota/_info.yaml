title: The herring quota
short_description: Two coastal states divide a stock of fish that swims between their waters.
long_description: |
  A stock of herring spawns off one country and feeds off another. As the sea has warmed it has
  moved north, and the old treaty, which gave the South 60% of the catch, has lapsed. Scientists
  advise a total catch of no more than 200,000 tonnes.

  The delegations must agree on **the total, the shares, access to each other's waters, and
  inspection**. Without a treaty each will set its own quota, and the stock will shrink.

issue_description:
  Total catch: What the two fleets may land in a year
  Northern share: The North's part of the catch; the South has the rest
  Access: When southern boats may fish in northern waters
  Inspection: How catches are verified
issue_format:
  Total catch: "{},000 tonnes"
  Northern share: "{}%"

role_descriptions:
  North: |
    The fish are now mostly in your waters, and your share should show it. You plan for the long
    run, so 180,000 tonnes is the ideal total. You suspect that southern boats under-report, and
    want cameras. Summer access costs you little.
  South: |
    Whole towns live on herring, and every point of share is jobs. You would like 220,000
    tonnes, a little above the advice, though far more would ruin the stock. Your boats need to
    follow the fish north in summer. Buyers are asking for proof of legal catches, so you too
    want more than logbooks.
hints:
  North:
    Most important issue: Northern share
    Target Total catch: 180
    Without a deal: You fish alone from a shrinking stock
  South:
    Most important issue: Northern share
    Target Total catch: 220
    Without a deal: Your fleet is shut out of the north
human_role: South

tags: [nonlinear, haggling, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
