"""The images that random pipelines start from."""

from pipelines import PHOTOS, chw, photo


def planes(seed):
    return chw(photo(seed % len(PHOTOS), 96 + seed % 3 * 16, 80))
