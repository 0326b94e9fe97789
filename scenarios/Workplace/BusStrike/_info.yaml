title: The bus strike
short_description: A drivers' union and a bus company bargain while each day of the strike costs them both.
long_description: |
  The city's bus drivers walked out this morning. Their agreement has expired, prices have risen
  by 4% in a year, and the company wants to change the way shifts are planned.

  The two sides are meeting at a hotel. **Each round of offers is one more day without buses**:
  drivers lose pay, and the company loses fares. If talks break down, an arbitrator will impose
  terms.

issue_description:
  Pay rise: The rise in each year of the agreement
  Length: How long the agreement runs, with no strikes
  Split shifts: Days with a long unpaid gap between the rush hours
  Sunday service: How many buses run on Sundays
  Cab screens: Safety screens for the driver
issue_format:
  Pay rise: "{}%"
  Length: "{} years"
value_labels:
  Length: {1: 1 year}

role_descriptions:
  Company: |
    Pay is your largest cost. Next you need a long agreement and more Sunday buses, both of
    which would help you to keep the city's contract. Volunteers could cover most split shifts,
    and screens are fairly cheap. Each day of the strike costs you 0.01, whatever the result.
  Union: |
    Pay comes first, but what brought members out was being forced into split shifts, and two
    assaults on drivers. More Sunday work is unpopular, but a small matter. Your strike fund is
    thin: each day costs you 0.02, whatever the result.
hints:
  Company:
    Most important issue: Pay rise
    Cost of a day: "0.01"
    Without a deal: Arbitration
  Union:
    Most important issue: Pay rise
    Cost of a day: "0.02"
    Without a deal: Arbitration
human_role: Union

tags: [time pressure, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
