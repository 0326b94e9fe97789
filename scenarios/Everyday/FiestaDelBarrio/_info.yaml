title: La fiesta del barrio
short_description: La comisión de fiestas y los vecinos de la plaza acuerdan cómo será la verbena de agosto.
long_description: |
  El año pasado la verbena duró cinco noches, la orquesta tocó hasta el amanecer y el ayuntamiento
  recibió ochenta quejas. Este año solo dará el permiso si la comisión de fiestas y la asociación
  de vecinos firman un mismo plan.

  Hay que decidir **a qué hora acaba la música, cuántas noches dura la fiesta, dónde se monta el
  escenario, quién paga la limpieza y qué pirotecnia habrá**. Sin acuerdo, la fiesta se traslada
  al recinto ferial, en las afueras.

issue_description:
  Fin de la música: La hora a la que se apagan los altavoces
  Duración: Cuántas noches hay verbena
  Escenario: Dónde toca la orquesta
  Limpieza: Quién paga el baldeo de cada mañana
  Pirotecnia: Cómo se cierra la última noche

role_descriptions:
  Comisión: |
    La fiesta se paga con la barra, y cada noche de más es otra caja: la duración es lo que más te
    importa. También quieres acabar tarde, aunque a partir de la una se vende cada vez menos. La
    plaza es el sitio de siempre, y hasta el río baja poca gente. Te gustaría cerrar con una buena
    traca. La limpieza es el menor de tus gastos.
  Vecinos: |
    Muchos madrugáis también en agosto, así que lo primero es la hora: hasta la una se aguanta,
    pero después no. Cuanto más lejos de la plaza esté el escenario, mejor. La asociación apenas
    tiene fondos para limpiar. Si se puede dormir, una noche más o menos no es grave. De los fuegos
    os molesta sobre todo el ruido, que asusta a los niños y a los perros.
hints:
  Comisión:
    Lo más importante: Duración
    Sin acuerdo: Al recinto ferial irá la mitad de la gente
  Vecinos:
    Lo más importante: Fin de la música
    Sin acuerdo: Dormís tranquilos, pero el barrio se queda sin fiesta
human_role: Vecinos

language: es
tags: [points table, in Spanish, log-rolling, beginner]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
