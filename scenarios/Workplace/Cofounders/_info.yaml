title: Three founders
short_description: An inventor, a manager and an investor set the terms of their new company.
long_description: |
  An inventor has built a sensor that finds leaks in water mains. A manager from the industry is
  ready to leave her job to sell it, and an investor will put in €400,000 for a fifth of the
  company.

  The other four fifths go to the inventor and the manager. **All three must sign** the
  founders' agreement, or there is no company.

issue_description:
  Inventor stake: The inventor's shares; the manager gets the rest of the 80%
  Chief executive: Who runs the company
  Salaries: What each working founder draws in a year
  Vesting: How long founders must stay to keep all their shares
  Patent: What becomes of the inventor's patent
  First market: Whom to sell to first
issue_format:
  Inventor stake: "{}%"
  Salaries: "€{:,}"
  Vesting: "{} years"
value_labels:
  Vesting: {0: None, 1: 1 year}

role_descriptions:
  Inventor: |
    The sensor took you six years. You want the larger stake, and you dread losing the patent if
    the company folds. You would like the top job, but know that you would be happier in the
    laboratory. You live cheaply. You built the sensor for water utilities.
  Investor: |
    You have seen founders walk off with their shares, so long vesting comes first. You also
    want the manager in charge, low salaries, and the patent held by the company for as long as
    it trades. An even split between the two would keep the peace. Utilities look the safest
    customers.
  Manager: |
    You are giving up a good job and have a mortgage. You want a large stake, the top job, and a
    salary you can live on. You mean to stay, so vesting is only a small worry. Your contacts are
    all at water utilities.
hints:
  Inventor:
    Most important issue: Inventor stake
    Without a deal: You license the patent to a large firm
  Investor:
    Most important issue: Vesting
    Without a deal: You back another company
  Manager:
    Most important issue: Inventor stake
    Without a deal: You keep your job

tags: [multiparty, log-rolling, compatible issues]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
