import pytest


@pytest.fixture(params=["bigint", "wasm"])
def engine(request, wasmtime):
    return request.param
