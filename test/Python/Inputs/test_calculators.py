import itertools

import pytest

import shapecalc
from shapecalc import conv_shape, conv_transpose_shape, im2col_shape, pool_shape


def test_numbers():
    assert conv_shape((1, 3, 224, 224), (64, 3, 7, 7), strides=2, padding=3) == (1, 64, 112, 112)
    assert conv_shape(
        (1, 9, 9, 4),
        (6, 3, 3, 2),
        groups=2,
        padding=[(0, 1), 2],
        data_layout="NHWC",
        kernel_layout="OHWI",
    ) == (1, 8, 11, 6)
    assert conv_shape((1, 1, 9), (1, 1, 4), strides=2, padding="same_upper") == (1, 1, 5)
    assert conv_transpose_shape(
        (1, 8, 5, 5), (8, 4, 3, 3), strides=2, padding=1, output_padding=1
    ) == (1, 4, 10, 10)
    assert pool_shape((1, 8, 7, 7), 2, strides=2, rounding="ceil") == (1, 8, 4, 4)
    assert im2col_shape((2, 3, 8, 8), (3, 2)) == (2, 18, 42)
    assert shapecalc.winograd_filter_shape((8, 3, 3, 3), 4) == (36, 3, 8)
    assert shapecalc.winograd_input_shape((1, 3, 10, 10), 4, 3, padding=1) == (1, 36, 9, 3)
    assert shapecalc.winograd_output_shape((1, 36, 9, 8), 4, 3, (10, 10)) == (1, 8, 10, 10)


def test_unknown_extents():
    assert conv_shape((None, 3, None, 8), (4, 3, 3, 3)) == (None, 4, None, 6)


def test_names_agree_with_counting_windows():
    _, _, extent = conv_shape(("N", 1, "L"), (1, 1, "K"), strides="S", padding="P")
    for length, kernel, stride, pad in itertools.product(range(4, 9), (1, 3, 4), (1, 2, 3), (0, 2)):
        windows = range(-pad, length + pad - kernel + 1, stride)
        assert extent.evaluate(L=length, K=kernel, S=stride, P=pad) == len(windows)


@pytest.mark.parametrize(
    "call, label",
    [
        (lambda: conv_shape((1, 3, 2, 2), (4, 3, 3, 3)), "window-fits"),
        (lambda: conv_shape((1, 3, "H"), (4, 3, "H + 1")), "window-fits"),
        (lambda: conv_shape((1, 3, 8, 8), (4, 3, 3, 3), strides=0), "entry-positive"),
        (lambda: conv_shape((1, 3, 8, 8), (4, 3, 3, 3), strides=(1, 1, 1)), "list-length"),
        (lambda: conv_shape((1, 3, 8, 8), (4, 3, 3, 3), groups=0), "count-positive"),
        (lambda: conv_shape((), ()), "min-rank"),
        (lambda: conv_transpose_shape((1, 1, 2**62), (1, 1, 1), strides=4), "overflow"),
    ],
)
def test_refusals(call, label):
    with pytest.raises(shapecalc.ShapeError) as caught:
        call()
    assert caught.value.label == label


@pytest.mark.parametrize(
    "options, kind",
    [
        ({"padding": "same"}, shapecalc.Error),
        ({"rounding": "up"}, shapecalc.Error),
        ({"strides": "2 +"}, shapecalc.Error),
        ({"strides": 1.5}, TypeError),
        ({"padding": [(1, 2, 3)]}, TypeError),
        ({"dilations": 2**63}, shapecalc.Error),
    ],
)
def test_bad_arguments(options, kind):
    with pytest.raises(kind):
        pool_shape((1, 1, 8), 2, **options)
