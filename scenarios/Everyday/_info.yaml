title: Everyday life
description: Homes, neighbours, holidays and second-hand bargains. Nobody needs a background to play these.
