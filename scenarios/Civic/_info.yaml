title: Public affairs
description: Water, land and public money, where the parties speak for others and often number more than two.
