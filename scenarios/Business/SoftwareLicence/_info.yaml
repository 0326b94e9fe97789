title: The software licence
short_description: A vendor of payroll software meets one of three very different customers.
long_description: |
  A vendor sells payroll software by subscription. The trial has gone well, and a customer is
  ready to talk about **price, term, support, hosting and payment**.

  One player is the vendor. The other draws one of three customers: a hospital, a retail chain
  or a start-up. The vendor should not be told which, and has to find out by asking what this
  customer needs.

issue_description:
  Price: For each employee, each month
  Term: How long the customer is bound
  Support: When help is at hand
  Hosting: Where the data is kept
  Payment: How far ahead the customer pays
issue_format:
  Price: "€{}"
  Term: "{} years"
value_labels:
  Term: {1: 1 year}

role_descriptions:
  Hospital: |
    Staff records must be kept apart from other firms' data, and preferably in your own
    building. You run all night and need help at any hour. Tendering is such a chore that you
    would like a long term. The price is secondary.
  Retail chain: |
    With 9,000 staff and thin margins, you care about the price above all. Your payroll office
    needs someone to ring during the day. Two or three years would suit you, and you have no
    wish to run servers.
  Start-up: |
    You may be ten times the size in two years, or gone. Avoid a long term, and avoid paying
    ahead; both matter more than the price. Your engineers need little help.
  Vendor: |
    You are judged on price and on the length of the contract. Special hosting and night support
    cost real money, but are worth giving for a better price or a longer term. Payment ahead is
    a small bonus.
hints:
  Hospital:
    Most important issue: Hosting
    Without a deal: You keep the old system
  Retail chain:
    Most important issue: Price
    Without a deal: You sign with a cheaper rival
  Start-up:
    Most important issue: Term
    Without a deal: You go on using a spreadsheet
  Vendor:
    Most important issue: Price
    Without a deal: You miss this quarter's target

seats: [[Vendor], [Hospital, Retail chain, Start-up]]
tags: [profile pool, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
