from tests.web.conftest import _fresh_limits, faces, table

__all__ = ["_fresh_limits", "faces", "table"]
