"""The first Python that runs in the browser. It lies at the top of the bundle, outside the package.

Compiling is most of the wait for a first verdict, so the modules that this needs may come as bytecode.
"""

import marshal
import os
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

_BYTECODE = "/app/bytecode"


class _Precompiled:
    def __init__(self, modules: dict[str, tuple[str, bytes]]) -> None:
        self._modules = modules

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        file = self._modules[name][0]
        spec = ModuleSpec(name, self, origin=file)  # type: ignore[arg-type]  # the base class is slow to import
        spec.has_location = True
        if os.path.basename(file) == "__init__.py":
            spec.submodule_search_locations = [os.path.dirname(file)]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(marshal.loads(self._modules[module.__name__][1]), module.__dict__)


def start() -> object:
    """The function that answers the page."""
    sys.dont_write_bytecode = True
    os.environ["RAPIDFUZZ_IMPLEMENTATION"] = "python"
    if os.path.exists(_BYTECODE):
        with open(_BYTECODE, "rb") as file:
            sys.meta_path.insert(0, _Precompiled(marshal.load(file)))
    from deckcheck.web.bridge import Bridge

    return Bridge("/app").answer


def precompile() -> None:
    before = set(sys.modules)
    start()
    from deckcheck.web.bridge import Bridge

    Bridge("/app").warm_up()
    modules = {}
    for name in sys.modules.keys() - before:
        spec = sys.modules[name].__spec__
        if spec and spec.name == name and spec.origin and spec.origin.endswith(".py"):
            modules[name] = spec.origin, marshal.dumps(spec.loader.get_code(name))  # type: ignore[union-attr]
    with open(_BYTECODE, "wb") as file:
        marshal.dump(dict(sorted(modules.items())), file)
