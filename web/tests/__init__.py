import pytest

pytest.register_assert_rewrite("web.tests.app", "web.tests.player")
