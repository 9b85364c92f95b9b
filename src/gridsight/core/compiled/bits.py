"""Single-instruction work on sets held in the bits of an integer."""

from gridsight.core.compiled.kernels import intrinsic

WORD = 2**64 - 1


@intrinsic
def wide(value: int) -> int:
    """Widens it to 64 bits. A kernel that calls itself must pass the types that it was given."""
    return int(value)


@intrinsic
def count_bits(bits: int) -> int:
    return (int(bits) & WORD).bit_count()


@intrinsic
def lowest_bit(bits: int) -> int:
    """Gives the index of the lowest set bit, or 64 if there is none."""
    return count_bits(~bits & (bits - 1))
