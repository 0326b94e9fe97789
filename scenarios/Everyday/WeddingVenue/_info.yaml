title: The wedding barn
short_description: A couple with their hearts set on one venue bargain with an owner who has a waiting list.
long_description: |
  A converted barn by a lake is hired out for weddings from April to October. A couple have been
  to see it twice, and have come back to talk terms for eighty guests.

  The owner has the diary open. They need to agree on **the fee, the day, the catering and when
  the music stops**.

issue_description:
  Fee: The hire of the barn and grounds
  Day: When the wedding is held
  Catering: Who may cook
  Music ends: When the band must stop
issue_format:
  Fee: "€{:,}"

role_descriptions:
  Couple: |
    You met at this lake, and the only other place free next year is a conference hotel, so
    almost any deal beats none. Do not let that show. After the fee, you care most that an aunt
    who runs a restaurant may cook. You would like June, and a Friday is nearly as good as a
    Saturday.
  Owner: |
    You turn couples away every week, so only a good deal is worth your while. June Saturdays
    sell themselves; any other day is extra income. The village complains about music after
    midnight. Your commission from the house caterer is small.
hints:
  Couple:
    Most important issue: Fee
    Without a deal: You marry at the conference hotel
  Owner:
    Most important issue: Fee
    Without a deal: You ring the next couple on the list
human_role: Owner

tags: [unequal power, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
