from tests.ui.documents.conftest import own_settings  # noqa: F401
