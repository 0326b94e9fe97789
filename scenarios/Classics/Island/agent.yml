name: Navigator
type: LinearAdditiveUtilityFunction
reserved_value: 0.3
weights:
  Compass: 0.22
  Container: 0.18
  Food: 0.14
  Hammer: 0.1
  Knife: 0.08
  Match: 0.03
  Medicine: 0.05
  Rope: 0.2
values:
  Compass:
    type: TableFun
    mapping: {agent: 1.0, human: 0.0}
  Container:
    type: TableFun
    mapping: {agent: 1.0, human: 0.0}
  Food:
    type: TableFun
    mapping: {agent: 1.0, human: 0.0}
  Hammer:
    type: TableFun
    mapping: {agent: 1.0, human: 0.0}
  Knife:
    type: TableFun
    mapping: {agent: 1.0, human: 0.0}
  Match:
    type: TableFun
    mapping: {agent: 1.0, human: 0.0}
  Medicine:
    type: TableFun
    mapping: {agent: 1.0, human: 0.0}
  Rope:
    type: TableFun
    mapping: {agent: 1.0, human: 0.0}
