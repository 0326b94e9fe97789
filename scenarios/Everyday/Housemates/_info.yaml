title: Three housemates
short_description: Three friends agree on the rules of a shared house before they sign the lease.
long_description: |
  A nurse, a drummer and a student have found a house with two small bedrooms and one large
  attic. Before they sign, they want to settle **who gets the attic, how bills are shared, and
  how the house is run**.

  All three must agree by tonight, or the house goes to someone else and each looks for a room
  among strangers.

issue_description:
  Attic: Who gets the large room
  Bills: How heating and power are shared. Only the drummer is home all day
  Quiet hours: When the house must be silent on weeknights
  Cleaning: How the kitchen and bathroom are kept
  Guests: When friends may stay the night

role_descriptions:
  Drummer: |
    Only the attic has space for your kit. You practise in the evenings, so silence from eight
    would hurt, though ten is workable. Bandmates often need a sofa. You earn a middling amount,
    and loathe rotas.
  Nurse: |
    Your shifts start at six, so quiet evenings come before everything. Next you want a clean
    kitchen, and would pay for one. The attic would be pleasant. You earn the most, so bills by
    income would cost you, but you can afford it.
  Student: |
    Money is very tight. Bills by income would help most, and you cannot afford a cleaner. Your
    partner lives in another city and visits midweek. You work in the library, so room size and
    noise matter little.
hints:
  Drummer:
    Most important issue: Attic
    Without a deal: You rent a room and a rehearsal space
  Nurse:
    Most important issue: Quiet hours
    Without a deal: You take a room in the hospital's hostel
  Student:
    Most important issue: Bills
    Without a deal: You commute from home

tags: [beginner, multiparty, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
