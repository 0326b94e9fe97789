title: Business
description: Contracts between firms, from one lorry of fruit to a whole merger.
