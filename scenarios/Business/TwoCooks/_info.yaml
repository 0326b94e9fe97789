title: Two cooks, one restaurant
short_description: Two partners with different dreams plan a restaurant, and are tempted to meet halfway.
long_description: |
  A fish cook and a grill cook have found premises that neither could afford alone. One dreams of
  a quiet dining room, and the other of a noisy canteen. They are old friends, and hate to
  quarrel.

  Before signing the lease they must settle **the menu, the hours, the room, the drinks and the
  name**. Each has a middle way.

issue_description:
  Menu: What the kitchen serves
  Hours: When the doors are open
  Room: How it is furnished
  Drinks: What the bar stocks
  Name: Whose is over the door

role_descriptions:
  Fish cook: |
    The menu matters most, and then a room with tablecloths. You would also like your name over
    the door, evening hours and a wine list, but could give those up. You have seen restaurants
    fail by trying to be two things, so a middle way is worth little more to you than giving in.
  Grill cook: |
    You have small children, so lunchtime hours matter most. Next you want to serve the beer that
    you brew. A grill menu, your own name and benches would be good, but you can cook anything,
    anywhere. A half measure gives you very little: opening all day still takes your evenings.
hints:
  Fish cook:
    Most important issue: Menu
    Without a deal: You stay in your present job
  Grill cook:
    Most important issue: Hours
    Without a deal: You stay in your present job
human_role: Fish cook

tags: [points table, no middle ground, log-rolling, beginner]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
