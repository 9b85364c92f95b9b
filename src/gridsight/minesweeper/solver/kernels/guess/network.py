"""A small perceptron with two hidden layers and a linear short cut, held in plain arrays."""

import numpy as np

from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array, Struct, array

INPUTS, FIRST_WIDTH, SECOND_WIDTH = 72, 48, 16
WEIGHTS = ("first", "first_bias", "second", "second_bias", "last", "direct", "bias")


class Network(Struct):
    first: Array = array(np.float32, INPUTS, FIRST_WIDTH)
    first_bias: Array = array(np.float32, FIRST_WIDTH)
    second: Array = array(np.float32, FIRST_WIDTH, SECOND_WIDTH)
    second_bias: Array = array(np.float32, SECOND_WIDTH)
    last: Array = array(np.float32, SECOND_WIDTH)
    direct: Array = array(np.float32, INPUTS)
    bias: Array = array(np.float32, 1)
    inputs: Array = array(np.float32, INPUTS)
    hidden: Array = array(np.float32, FIRST_WIDTH)
    deeper: Array = array(np.float32, SECOND_WIDTH)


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
