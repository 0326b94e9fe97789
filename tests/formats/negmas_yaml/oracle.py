from tests.negmas_oracle import assert_source_loads
from tests.support import wrapped

__all__ = ["assert_source_loads", "wrapped"]
