name: North
type: LinearAdditiveUtilityFunction
reserved_value: 0.45
weights:
  Total catch: 0.2
  Northern share: 0.55
  Access: 0.1
  Inspection: 0.15
values:
  Total catch:
    type: TriangularFun
    start: 100
    middle: 180
    end: 300
  Northern share:
    type: AffineFun
    slope: 0.04
    bias: -1.4
  Access:
    type: TableFun
    mapping: {Closed: 1.0, Summer only: 0.7, All year: 0.0}
  Inspection:
    type: TableFun
    mapping: {Logbooks: 0.0, Port checks: 0.55, Cameras on board: 1.0}
