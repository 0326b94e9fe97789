title: The last oranges
short_description: Two makers both need the season's last crop of bitter oranges.
long_description: |
  Frost has ruined the bitter-orange harvest, and one grower has the last ten tonnes. A perfumer
  and a soft-drink maker have each asked for the whole crop.

  The grower wants €20,000, and will sell to them jointly if they agree on **how to divide the
  crop and the bill**. Her packing house can separate the fruit in any way they like. Otherwise
  she will auction it, and the price will soar.

issue_description:
  Peel: The perfumer's share of the peel
  Juice: The perfumer's share of the juice
  Bill: What the perfumer pays; the drink maker pays the rest
issue_format:
  Peel: "{}%"
  Juice: "{}%"
  Bill: "€{:,}"

role_descriptions:
  Drink maker: |
    Your best-known drink depends on the juice, and you need all that you can get. The peel you
    would sell as cattle feed. The auction would be costly, and you might lose it.
  Perfumer: |
    Your best-known scent depends on the oil pressed from the peel, and you need all that you
    can get. The juice you would sell on for very little. The auction would be costly, and you
    might lose it.
hints:
  Drink maker:
    Most important issue: Juice
    Least important issue: Peel
    Tactic: Ask what the other side wants the oranges for
  Perfumer:
    Most important issue: Peel
    Least important issue: Juice
    Tactic: Ask what the other side wants the oranges for
human_role: Perfumer

tags: [beginner, log-rolling, fair division]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
