title: "Grocery: the last of the fruit"
short_description: A baker and a juice bar divide the fruit that a greengrocer has left at closing time.
long_description: |
  The greengrocer is shutting for a fortnight's holiday, and will give what is left to two good
  customers if they can agree how to share it. One is a baker; the other runs a juice bar.

  There are **four boxes each** of apples, bananas, oranges and watermelons. An offer says how
  many boxes of each go to the juice bar, and the baker takes the rest. If they cannot agree,
  the fruit is sold off in mixed bags, and each gets a few.

issue_description:
  Apple: Boxes of apples; the baker gets the rest
  Banana: Boxes of bananas; the baker gets the rest
  Orange: Boxes of oranges; the baker gets the rest
  Watermelon: Boxes of watermelons; the baker gets the rest
issue_format:
  Apple: "{} to the juice bar"
  Banana: "{} to the juice bar"
  Orange: "{} to the juice bar"
  Watermelon: "{} to the juice bar"

role_descriptions:
  Baker: |
    Apple tart is your best seller, and banana bread comes next. Oranges go into a cake or two.
    You have never found a way to bake a watermelon. Each box of a fruit is worth as much to you
    as the one before.
  Juice bar: |
    A heatwave is forecast, and everyone will want orange or watermelon juice. Bananas thicken a
    smoothie, and apples are a cheap filler. Each box of a fruit is worth as much to you as the
    one before.
hints:
  Baker:
    Most important issue: Apple
    Least important issue: Watermelon
  Juice bar:
    Most important issue: Orange
    Least important issue: Apple
human_role: Juice bar

tags: [beginner, fair division, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
