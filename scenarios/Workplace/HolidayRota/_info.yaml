title: The on-call rota
short_description: Two vets share six holiday duties, under rules that allow only twelve rotas.
long_description: |
  A country practice has two vets, and one must be on call on each of **six holidays**.

  The practice's rules are strict. Each vet takes exactly three. Nobody covers all three days of
  Christmas, or both days of the New Year. That leaves **twelve possible rotas**. If the vets
  cannot choose one, the manager draws one from a hat.

issue_description:
  Christmas Eve: Who is on call on 24 December
  Christmas Day: Who is on call on 25 December
  Boxing Day: Who is on call on 26 December
  New Year's Eve: Who is on call on 31 December
  New Year's Day: Who is on call on 1 January
  Easter Sunday: Who is on call at Easter

role_descriptions:
  Junior: |
    Your oldest friends meet every New Year's Eve, and you missed the last one. Next comes
    Christmas Day with your parents, then Boxing Day and Easter. Christmas Eve means little to
    you. A rota from the hat is worth 0.5 to you on average.
  Senior: |
    You have small children. Your family has its feast on Christmas Eve, so that matters most,
    with Christmas Day close behind. You would also like New Year's Day and Easter. On New
    Year's Eve you are in bed by ten anyway. A rota from the hat is worth 0.5 to you on average.
hints:
  Junior:
    Most important issue: New Year's Eve
    Without a deal: A rota is drawn from the hat
  Senior:
    Most important issue: Christmas Eve
    Without a deal: A rota is drawn from the hat
human_role: Senior

tags: [listed outcomes, fair division, beginner]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
