title: Le dégât des eaux
short_description: Une libraire et un plombier tentent d’éviter un procès après l’inondation d’une réserve.
long_description: |
  Un raccord posé la veille a cédé pendant la nuit, et la réserve d’une librairie a été inondée.
  Le plombier accuse la vétusté des tuyaux. La libraire réclame 10 000 € et a publié sur lui un
  avis cinglant. Depuis, ils ne se parlent que par lettres recommandées.

  Avant l’audience, ils se rencontrent une dernière fois pour régler **l’indemnité, les excuses,
  l’avis en ligne et la réparation**.

issue_description:
  Indemnité: Ce que le plombier verse à la libraire
  Excuses: Ce que le plombier reconnaît
  Avis en ligne: Ce que devient l’avis de la libraire
  Réparation: Qui refait la canalisation

role_descriptions:
  Libraire: |
    L’indemnité compte avant tout, mais ce qui vous empêche de dormir, c’est qu’il n’a jamais
    reconnu sa faute. Des excuses écrites vaudraient pour vous plus de 4 000 €. Vous tenez un peu
    à votre avis, qui ne dit que la vérité. Il faut aussi refaire la canalisation, et un autre
    artisan vous la ferait payer.
  Plombier: |
    Votre assurance ne couvre pas ce sinistre : l’indemnité sortira de votre poche. Mais l’avis en
    ligne vous fait perdre des clients chaque semaine, et son retrait vaudrait plus de 5 000 €.
    Dire que vous regrettez vous coûterait peu ; l’écrire, davantage. Refaire la canalisation ne
    vous prendrait qu’une journée.
hints:
  Libraire:
    Le plus important: Indemnité
    Sans accord: Un procès long, que vous pensez gagner
  Plombier:
    Le plus important: Indemnité
    Sans accord: Un procès long, que vous pensez gagner
human_role: Libraire

language: fr
tags: [points table, in French, dispute, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
