title: A second look at the contract
short_description: A school and a cleaning firm have already signed, and ask whether both could do better.
long_description: |
  After a hard negotiation, a school and a cleaning firm signed last week: **€60,000 a year,
  evening work, two years, two deep cleans a year, and the firm buys the supplies**.

  Now they meet again. Any term may be changed if both agree. If they do not, the signed contract
  stands, so neither has anything to lose by being frank.

issue_description:
  Fee: Paid each year
  Hours: When the cleaners come
  Length: How long the contract runs
  Deep cleans: Of the kitchens and washrooms
  Supplies: Who buys soap, paper and polish

role_descriptions:
  School: |
    The fee matters most. But an inspector has criticised the kitchens, and four deep cleans a
    year would be worth more than €3,000 off the fee. Evenings suit you best, though you could
    work around other hours. You like short contracts, mildly. The council's depot sells you
    supplies cheaply.
  Cleaning firm: |
    The fee matters most. But evening staff are hard to keep, and most of your cleaners would far
    rather come in the afternoon. A four-year contract would get you a loan for new machines. You
    pay shop prices for supplies. Deep cleans fall in the holidays, when you have people to spare.
hints:
  School:
    Most important issue: Fee
    Without a deal: The signed contract stands
  Cleaning firm:
    Most important issue: Fee
    Without a deal: The signed contract stands
human_role: School

tags: [points table, renegotiation, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
