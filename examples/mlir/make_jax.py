"""Writes before.mlir and after.mlir beside this file: a small network, and an edit of it.

Needs `pip install jax==0.10.2`.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import jax
import jax.numpy as jnp

Layer = Callable[[jax.Array, jax.Array], jax.Array]


def before(x: jax.Array, weight: jax.Array) -> jax.Array:
    centred = x - x.mean(-1, keepdims=True)
    variance = (centred * centred).mean(-1, keepdims=True)
    return x + jax.nn.relu(centred / jnp.sqrt(variance + 1e-5) @ weight)


def after(x: jax.Array, weight: jax.Array) -> jax.Array:
    """Meant to add only the tanh."""
    centred = x - x.mean(-1, keepdims=True)
    variance = (x * x).mean(-1, keepdims=True)
    return x + jnp.tanh(jax.nn.relu(centred / jnp.sqrt(variance + 1e-5) @ weight))


def lower(layer: Layer) -> str:
    def network(x: jax.Array, weights: list[jax.Array]) -> jax.Array:
        for weight in weights:
            x = layer(x, weight)
        return x

    x = jax.ShapeDtypeStruct((8, 64), jnp.float32)
    weights = [jax.ShapeDtypeStruct((64, 64), jnp.float32)] * 3
    return str(jax.jit(network).lower(x, weights).as_text())


if __name__ == "__main__":
    for layer in (before, after):
        Path(__file__).with_name(f"{layer.__name__}.mlir").write_text(lower(layer))
