title: Die Braugerste
short_description: Ein kleiner Hof und eine große Brauerei handeln aus, wer das Wetterrisiko trägt.
long_description: |
  Eine Brauerei will mit Gerste aus der Region werben und bietet einem Familienbetrieb einen
  Anbauvertrag an. Beide kennen die Zahlen: Etwa jede fünfte Ernte fällt der Dürre zum Opfer, und
  in manchen Jahren enthält das Korn zu viel Eiweiß.

  Zu klären sind **der Preis, die Folgen einer Missernte, der Umgang mit schlechter Qualität und
  die Laufzeit**.

issue_description:
  Preis: Für eine Tonne Gerste
  Missernte: Wer nach einer Dürre den Ersatz bezahlt
  Qualität: Was bei zu viel Eiweiß geschieht
  Laufzeit: Wie lange der Vertrag gilt

role_descriptions:
  Hof: |
    Der Preis zählt am meisten, doch Ihr Hof ist verschuldet, und ein einziges schlechtes Jahr
    könnte das Ende sein. Sicherheit ist Ihnen deshalb weit mehr wert, als sie im Durchschnitt
    einbringt. Vor allem wollen Sie nach einer Dürre keinen Ersatz kaufen müssen. Ein Abschlag für
    schlechte Qualität wäre zu verkraften, eine abgelehnte Lieferung kaum. Ihre Bank sähe gern
    einen langen Vertrag.
  Brauerei: |
    Sie kaufen bei zweihundert Höfen in drei Ländern, sodass sich gute und schlechte Ernten
    ausgleichen. Ein Risiko kostet Sie nur das, was es im Durchschnitt kostet. Gemessen werden Sie
    am Preis. Eiweißreiche Gerste können Sie mit etwas Aufwand untermischen. Sie binden sich
    lieber kurz, aber das ist Nebensache.
hints:
  Hof:
    Am wichtigsten: Preis
    Ohne Einigung: Sie bauen Futterweizen an
  Brauerei:
    Am wichtigsten: Preis
    Ohne Einigung: Sie kaufen über den Großhandel
human_role: Hof

language: de
tags: [points table, in German, risk sharing]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
