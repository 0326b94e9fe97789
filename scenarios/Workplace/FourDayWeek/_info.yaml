title: The four-day week
short_description: A designer asks to work four days, and each side must decide how much to let on.
long_description: |
  A studio's senior designer has asked to work four longer days in place of five. The manager is
  willing in principle.

  They must settle **the pay, the free day, the designer's desk and when the change begins**.
  Neither knows what the other really minds about. Afterwards, compare what each of you said with
  what was on your sheet.

issue_description:
  Pay: As a share of the present salary
  Free day: The day on which the designer does not work
  Desk: What becomes of the designer's desk
  Start: When the new week begins

role_descriptions:
  Designer: |
    Pay comes first. Next you need Wednesdays, when your son's nursery is shut, and you would like
    to start soon.

    You do not care at all about your desk, since you mostly work in the model shop. The manager
    seems to think that you are attached to it. You could say that you are not, keep quiet, or
    pretend that giving it up is a sacrifice.
  Manager: |
    Pay comes first. Next you need the designer to share a desk, or you must rent another room for
    a new recruit. A later start would ease a current project.

    It makes no difference to you which day is free. The designer seems to think that it does. You
    could say so, keep quiet, or pretend that the day asked for is the hardest to give.
hints:
  Designer:
    Most important issue: Pay
    Without a deal: You stay on five days, and look for another job
  Manager:
    Most important issue: Pay
    Without a deal: The designer stays on five days, and may leave
human_role: Designer

tags: [points table, bluffing, beginner]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
