"""Scores one model in the user's own Python.

Each request is a line of JSON on standard input, and each reply one on standard output. The first request says what
to load, and is followed by the bytes of the model's file: the very bytes whose hash was checked. An empty line ends it.
"""

from __future__ import annotations

import contextlib
import importlib
import io
import json
import math
import os
import re
import select
import shutil
import signal
import sys
import tempfile
import time
import warnings
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any


class Refusal(Exception):
    """Its text names the cause and the remedy."""


def load_pickled(data: bytes, _path: Path) -> tuple[Any, str | None]:
    model = importlib.import_module("joblib").load(io.BytesIO(data))
    # scikit-learn warns of any other version, and that is refused, so the one here is the one that saved it.
    is_scikit_learn = type(model).__module__.startswith("sklearn.")
    return model, f"scikit-learn {sys.modules['sklearn'].__version__}" if is_scikit_learn else None


def load_skops(data: bytes, _path: Path) -> tuple[Any, str | None]:
    skops = importlib.import_module("skops.io")
    if untrusted := skops.get_untrusted_types(data=data):
        raise Refusal(f"it holds types that skops does not trust: {', '.join(untrusted)}. If you do, write a loader")
    schema = json.loads(zipfile.ZipFile(io.BytesIO(data)).read("schema.json"))
    return skops.loads(data), f"skops {schema['_skops_version']}"


def load_keras(data: bytes, path: Path) -> tuple[Any, str | None]:
    model = importlib.import_module("keras").models.load_model(path, compile=False, safe_mode=True)
    if path.suffix == ".h5":
        with importlib.import_module("h5py").File(path) as file:
            return model, f"keras {file.attrs.get('keras_version')}"
    return model, f"keras {json.loads(zipfile.ZipFile(io.BytesIO(data)).read('metadata.json'))['keras_version']}"


LOADERS: dict[str, Callable[[bytes, Path], tuple[Any, str | None]]] = {
    "joblib": load_pickled,
    "skops": load_skops,
    "keras": load_keras,
}


def load(request: dict[str, Any], data: bytes, folder: str) -> tuple[Any, str | None]:
    # Loaders that want a path get a private copy, since the original could have changed since it was hashed.
    path = Path(folder, request["name"] or "model")
    path.write_bytes(data)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        if request["factory"]:
            module, name = request["factory"].rsplit(":", 1)
            factory = getattr(importlib.import_module(module), name)
            loaded = factory(str(path)) if request["name"] else factory(), None
        else:
            loaded = LOADERS[request["format"]](data, path)
    for warning in caught:
        text = " ".join(str(warning.message).split())
        if "Version" in warning.category.__name__ or re.search(r"(older|different|from) version", text):
            raise Refusal(
                f"it was saved by another version of its library ({text[:200]}). "
                "Give --python an environment with the version that saved it, or save it again"
            )
    return loaded


def as_list(values: Any) -> list[Any]:  # noqa: ANN401
    return values.tolist() if hasattr(values, "tolist") else list(values)


def keras_features(model: Any, columns: list[list[Any]]) -> Any:  # noqa: ANN401
    if len(model.inputs) != 1 or len(model.inputs[0].shape) != 2 or len(model.outputs) != 1:
        raise Refusal("it does not take one table and give one output. Write a loader that shapes them")
    numpy = importlib.import_module("numpy")
    exact = numpy.array(columns, dtype=float).T
    if not str(model.inputs[0].dtype).startswith("float") and (exact != exact.round()).any():
        raise Refusal(f"it takes {model.inputs[0].dtype}, but some features are not whole. Check the features")
    return exact.astype(model.inputs[0].dtype)


def is_keras(model: object) -> bool:
    return hasattr(model, "predict_on_batch")


def predict(model: Any, names: list[str], columns: list[list[Any]]) -> dict[str, Any]:  # noqa: ANN401
    columns = [[math.nan if value is None else value for value in column] for column in columns]
    if is_keras(model):
        features, call = keras_features(model, columns), model.predict_on_batch
    elif hasattr(model, "feature_names_in_"):
        features, call = importlib.import_module("pandas").DataFrame(dict(zip(names, columns))), model.predict
    else:
        kind = object if any(isinstance(value, str) for column in columns for value in column) else float
        features, call = importlib.import_module("numpy").array(columns, dtype=kind).T, getattr(model, "predict", model)

    start = time.perf_counter()
    outputs = call(features)
    reply = {"ms": (time.perf_counter() - start) * 1000, "outputs": as_list(outputs)}
    if hasattr(model, "predict_proba") and hasattr(model, "classes_"):
        reply.update(classes=as_list(model.classes_), scores=as_list(model.predict_proba(features)))
    return reply


def describe(model: Any) -> dict[str, Any]:  # noqa: ANN401
    names = getattr(model, "feature_names_in_", None)
    count = model.inputs[0].shape[-1] if is_keras(model) else getattr(model, "n_features_in_", None)
    return {"names": None if names is None else as_list(names), "count": count and int(count)}


@contextlib.contextmanager
def watchdog(folder: str) -> Iterator[None]:
    """Kills this process and all that it started once standard input hangs up, however the caller ended.

    It is a process, because a thread could not run while a model's native code holds the interpreter's lock.
    """
    if not hasattr(select, "poll"):  # Windows, where Node's children end with it.
        yield
        return
    if os.getpgrp() != os.getpid():
        os.setpgrp()
    pid = os.fork()
    if pid == 0:
        os.closerange(1, 3)
        hang_up = select.poll()
        hang_up.register(0, select.POLLHUP)
        hang_up.poll()
        shutil.rmtree(folder, ignore_errors=True)
        os.killpg(0, signal.SIGKILL)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)


def serve(folder: str) -> None:
    # Whatever the model's libraries print must not mix with the replies.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    def send(reply: dict[str, Any]) -> None:
        # JSON has no NaN or Infinity, so they go as text.
        print(json.dumps(json.loads(json.dumps(reply), parse_constant=str)), file=replies, flush=True)

    try:
        request = json.loads(sys.stdin.buffer.readline())
        model, saved_with = load(request, sys.stdin.buffer.read(request["size"]), folder)
        send({**describe(model), "saved_with": saved_with})
        while line := sys.stdin.buffer.readline().strip():
            send(predict(model, **json.loads(line)))
    except Refusal as refusal:
        send({"error": str(refusal)})
    except ModuleNotFoundError as error:
        send({"error": f"{sys.executable} lacks the module {error.name}. Install it there, or name another --python"})
    except Exception as error:
        send({"error": f"Python raised {type(error).__name__}: {str(error)[:400]}"})


with tempfile.TemporaryDirectory() as private_folder, watchdog(private_folder):
    serve(private_folder)
