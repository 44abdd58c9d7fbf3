from tests.properties.declaration import declarations


def pytest_generate_tests(metafunc):
    if "secret" in metafunc.fixturenames:
        pairs = [(declared, secret) for declared in declarations() for secret in declared.secrets]
        metafunc.parametrize(("declared", "secret"), pairs, ids=[f"{d.name}: {secret.name}" for d, secret in pairs])
    elif "declared" in metafunc.fixturenames:
        concerned = filter(getattr(metafunc.module, "concerns", None), declarations())
        metafunc.parametrize("declared", list(concerned), ids=lambda declared: declared.name)
