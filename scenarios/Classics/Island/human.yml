name: Cook
type: LinearAdditiveUtilityFunction
reserved_value: 0.3
weights:
  Compass: 0.02
  Container: 0.12
  Food: 0.08
  Hammer: 0.07
  Knife: 0.2
  Match: 0.26
  Medicine: 0.19
  Rope: 0.06
values:
  Compass:
    type: TableFun
    mapping: {agent: 0.0, human: 1.0}
  Container:
    type: TableFun
    mapping: {agent: 0.0, human: 1.0}
  Food:
    type: TableFun
    mapping: {agent: 0.0, human: 1.0}
  Hammer:
    type: TableFun
    mapping: {agent: 0.0, human: 1.0}
  Knife:
    type: TableFun
    mapping: {agent: 0.0, human: 1.0}
  Match:
    type: TableFun
    mapping: {agent: 0.0, human: 1.0}
  Medicine:
    type: TableFun
    mapping: {agent: 0.0, human: 1.0}
  Rope:
    type: TableFun
    mapping: {agent: 0.0, human: 1.0}
