"""A small perceptron with two hidden layers and a linear short cut, held in plain arrays."""

from collections.abc import Mapping

import numpy as np

from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array, Struct, array

MOST_INPUTS, FIRST_WIDTH, SECOND_WIDTH = 160, 48, 16
WEIGHTS = ("first", "first_bias", "second", "second_bias", "last", "direct", "bias")


class Network(Struct):
    first: Array = array(np.float32, MOST_INPUTS, FIRST_WIDTH)
    first_bias: Array = array(np.float32, FIRST_WIDTH)
    second: Array = array(np.float32, FIRST_WIDTH, SECOND_WIDTH)
    second_bias: Array = array(np.float32, SECOND_WIDTH)
    last: Array = array(np.float32, SECOND_WIDTH)
    direct: Array = array(np.float32, MOST_INPUTS)
    bias: Array = array(np.float32, 1)
    inputs: Array = array(np.float32, MOST_INPUTS)
    hidden: Array = array(np.float32, FIRST_WIDTH)
    deeper: Array = array(np.float32, SECOND_WIDTH)


def load_network(network: Network, arrays: Mapping[str, Array], role: str) -> None:
    """Fills it from the arrays named `<role>.<weight>`."""
    for name in WEIGHTS:
        weights = arrays[f"{role}.{name}"]
        getattr(network, name)[:] = 0
        getattr(network, name)[: len(weights)] = weights


@kernel
def evaluate(network: Network, inputs: int) -> float:
    """Runs the network on the first `inputs` values in `network.inputs`.

    The inner loops run over units, so that they vectorise without reordering a sum, and give the
    same result on every processor.
    """
    output = network.bias[0]
    for unit in range(FIRST_WIDTH):
        network.hidden[unit] = network.first_bias[unit]
    for index in range(inputs):
        value = network.inputs[index]
        output += value * network.direct[index]
        for unit in range(FIRST_WIDTH):
            network.hidden[unit] += value * network.first[index, unit]
    for unit in range(SECOND_WIDTH):
        network.deeper[unit] = network.second_bias[unit]
    for index in range(FIRST_WIDTH):
        value = max(network.hidden[index], np.float32(0))
        for unit in range(SECOND_WIDTH):
            network.deeper[unit] += value * network.second[index, unit]
    for unit in range(SECOND_WIDTH):
        output += max(network.deeper[unit], np.float32(0)) * network.last[unit]
    return float(output)
