# %% [markdown] en
# # A convolution's forward pass
#
# A convolutional layer slides a few small filters over an image, so that the same weights serve every place.
# Replace each `...` with your answer, in NumPy, then run the check below it.

# %%
import numpy as np

# %% [markdown] en
# ### Question 1: `convolve`
#
# `image` is (C, H, W), `filters` is (F, C, K, K) and `bias` is (F,). There is no padding. With stride $s$:
#
# $$y_{f,i,j} = b_f + \sum_{c,u,v} w_{f,c,u,v} \, x_{c,\,si+u,\,sj+v}$$
#
# Return $y$, with a row $i$ and a column $j$ for each place at which a filter fits inside the image.


# %%
def convolve(image: np.ndarray, filters: np.ndarray, bias: np.ndarray, stride: int) -> np.ndarray:
    size = filters.shape[2]
    rows = (image.shape[1] - size) // stride + 1  # SOLUTION
    columns = (image.shape[2] - size) // stride + 1  # SOLUTION
    output = np.zeros((len(filters), rows, columns))
    # TODO: fill in `output`, one place at a time.
    # BEGIN SOLUTION
    for i in range(rows):
        for j in range(columns):
            patch = image[:, i * stride : i * stride + size, j * stride : j * stride + size]
            output[:, i, j] = (filters * patch).sum(axis=(1, 2, 3)) + bias
    # END SOLUTION
    return output


# %% [markdown] en
# ### Question 2: `parameter_count`
#
# How many parameters has a layer of 16 filters of 5 by 5, on an image with 3 channels?

# %%
parameter_count = 16 * (3 * 5 * 5 + 1)  # SOLUTION

# %% staff
from lstmkit.authoring.staff import equivalent, mistake, question


@question("convolve", points=80)
def inputs(rng: np.random.Generator, c: int, f: int, h: int, w: int) -> tuple:
    size, stride = rng.integers(2, 5), rng.integers(1, 4)
    image = rng.normal(size=(c, size + h, size + w))
    return image, rng.normal(size=(f, c, size, size)), rng.normal(size=f), stride


@mistake("convolve", "the filters are flipped, as in signal processing, but a layer uses them as they are")
def flipped(image: np.ndarray, filters: np.ndarray, bias: np.ndarray, stride: int) -> np.ndarray:
    return convolve(image, filters[:, :, ::-1, ::-1], bias, stride)


@mistake("convolve", "the bias is added once for each channel, but belongs outside the sum")
def bias_in_each_channel(image: np.ndarray, filters: np.ndarray, bias: np.ndarray, stride: int) -> np.ndarray:
    return convolve(image, filters, bias * len(image), stride)


question("parameter_count", points=20)
equivalent("convolve: size = filters.shape[3]", "The filters are square.")
equivalent("convolve: output = np.zeros((len(bias), *", "Each filter has one bias.")
