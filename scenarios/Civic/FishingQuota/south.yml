name: South
type: LinearAdditiveUtilityFunction
reserved_value: 0.42
weights:
  Total catch: 0.25
  Northern share: 0.5
  Access: 0.18
  Inspection: 0.07
values:
  Total catch:
    type: TriangularFun
    start: 120
    middle: 220
    end: 340
  Northern share:
    type: AffineFun
    slope: -0.04
    bias: 2.4
  Access:
    type: TableFun
    mapping: {Closed: 0.0, Summer only: 0.75, All year: 1.0}
  Inspection:
    type: TableFun
    mapping: {Logbooks: 0.0, Port checks: 1.0, Cameras on board: 0.6}
