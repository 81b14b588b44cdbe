"""Tensor files with the values that they hold, and files that must be refused."""

import gzip
import io
import pickle
from pathlib import Path
from typing import Any, NamedTuple

import joblib
import numpy as np
import scipy.io
from files import DATA, safetensors
from truth import difference

COUNTING = np.arange(24).reshape(2, 3, 4)
SAVED_BY_RELEASE_1 = (DATA / "saved_v1.safetensors").read_bytes()


class Case(NamedTuple):
    content: bytes
    truth: Any
    report: dict = {}
    options: str = ""
    file: str = "input"
    note: str = ""


def npy(array, version=None):
    buffer = io.BytesIO()
    np.lib.format.write_array(buffer, array, version)
    return buffer.getvalue()


def npz(save=np.savez, **arrays):
    buffer = io.BytesIO()
    save(buffer, **arrays)
    return buffer.getvalue()


def npy_declaring(descriptor, shape, data=b""):
    buffer = io.BytesIO()
    np.lib.format.write_array_header_1_0(buffer, {"descr": descriptor, "fortran_order": False, "shape": shape})
    return buffer.getvalue() + data


def stored(name):
    return (DATA / "files" / name).read_bytes()


def written_by_the_real_libraries():
    """make_files.py wrote these. A NumPy array inside a torch archive could be said to have either backend."""
    files = {
        "plain.npy": ("float32", "numpy"),
        "fortran_big_endian.npy": ("int16", "numpy"),
        "dict.npy": ("float32", "numpy"),
        "bfloat16.npy": ("bfloat16", "numpy"),
        "mixed.npz": ("float32", "numpy"),
        "nested.pt": ("float32", "torch"),
        "view.pt": ("float32", "torch"),
        "negated.pt": ("float32", "torch"),
        "parameter.pt": ("float32", "torch"),
        "tv_image.pt": ("uint8", "torch"),
        "uint16.pt": ("uint16", "torch"),
        "quantized.pt": ("uint8", "torch"),
        "numpy_inside.pt": ("float32", None),
        "legacy.pth": ("float32", "torch"),
        "protocol5.pt": ("float16", "torch"),
        "dumped_torch.pkl": ("float32", "torch"),
        "dumped_torch_protocol2.pkl": ("float16", "torch"),
        "dumped_jax.pkl": ("float32", "jax"),
        "dumped_transposed.pkl": ("float32", "numpy"),
        "jax_inside.pt": ("bfloat16", "jax"),
        "torch.safetensors": ("bfloat16", "torch"),
        "flax.safetensors": ("float32", "jax"),
        "raw.pb": ("float32", "numpy"),
        "typed.pb": ("float16", "numpy"),
    }
    cases = {}
    for name, (dtype, backend) in files.items():
        exported = "float32" if dtype == "bfloat16" else dtype
        report = {"dtype": dtype, "backend": backend} if backend else {"dtype": dtype}
        cases[name] = Case(stored(name), COUNTING.astype(exported), report)
    return cases


def written_by_ti_save():
    """Release 1 wrote this file, and every later one must read it. Never write it again."""
    def case(key, truth, backend="numpy", device=None):
        return Case(SAVED_BY_RELEASE_1, truth, {"backend": backend, "device": device}, f"--key {key}")

    return {
        "ti.save: an array": case("images", COUNTING.astype(np.float32)),
        "ti.save: a member of a tuple": case("views.0", COUNTING.astype(np.uint8)),
        "ti.save: backend and device": case("views.1", COUNTING.astype(np.float16), "jax", "gpu:1"),
        "ti.save: a list of numbers": case("target.labels", np.int64([3, 1])),
        "ti.save: booleans": case("target.mask", COUNTING[0] % 2 == 1),
    }


def every_dtype():
    cases = {"bool": Case(npy(COUNTING > 9), COUNTING > 9)}
    for code in ("u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f2", "f4", "f8"):
        lowest = 0 if code.startswith("u") else -9
        array = (COUNTING + lowest).astype(code)
        cases[array.dtype.name] = Case(npy(array), array)
        cases[f"big-endian {array.dtype.name}"] = Case(npy(array.astype(">" + code)), array)
        cases[f"safetensors {array.dtype.name}"] = Case(safetensors({"x": array}, {}), array)
    return cases


def eight_bit_floats():
    codes = np.arange(256, dtype=np.uint8)
    # E5M2 is the upper byte of a float16.
    e5m2 = (codes.astype(np.uint16) << 8).view(np.float16).astype(np.float32)
    # E4M3 has a bias of 7, no Inf, and NaN where exponent and mantissa are all ones.
    exponent = (codes >> 3 & 15).astype(int)
    fraction = (codes & 7) / 8
    size = np.where(exponent == 0, fraction * 2.0 ** -6, (1 + fraction) * 2.0 ** (exponent - 7))
    size[codes & 127 == 127] = np.nan
    e4m3 = np.where(codes < 128, size, -size).astype(np.float32)
    return {
        "float8_e5m2": Case(safetensors({"x": codes}, {}, "F8_E5M2"), e5m2, {"dtype": "float8_e5m2"}),
        "float8_e4m3fn": Case(safetensors({"x": codes}, {}, "F8_E4M3"), e4m3, {"dtype": "float8_e4m3fn"}),
        "V1 with its dtype named": Case(npy(codes.view("V1")), e4m3, {"dtype": "float8_e4m3fn"}, "--dtype float8_e4m3fn"),
    }


def saved_by(save):
    buffer = io.BytesIO()
    save(buffer)
    return buffer.getvalue()


JOBLIB = saved_by(lambda file: joblib.dump(COUNTING, file))
DICOM = bytes(128) + b"DICM" + COUNTING.tobytes()


def pickles():
    several = pickle.dumps(-COUNTING) + pickle.dumps("text") + pickle.dumps({"x": COUNTING})
    cases = {f"pickle protocol {number}": Case(pickle.dumps({"x": [COUNTING]}, number), COUNTING) for number in range(2, 6)}
    return cases | {
        "a pickle named like a dump": Case(pickle.dumps(COUNTING), COUNTING, file="input.bin"),
        "a pickle with a float key": Case(pickle.dumps({0.5: -COUNTING, 0: COUNTING}), COUNTING, options="--key 0"),
        "a pickle in Fortran order": Case(pickle.dumps(COUNTING.T, 5), COUNTING.T),
        "the third of several pickles": Case(several, COUNTING, options="--key 2.x"),
        "a pickle before one that is cut short": Case(several[:-9], -COUNTING),
    }


def with_dump_options():
    like_a_pickle = np.uint8([[0x80, 4, 78, 46], [1, 2, 3, 4]])
    return {
        "a dump that starts like a pickle": Case(like_a_pickle.tobytes(), like_a_pickle, options="--dtype uint8 --shape 2,4"),
        "DICOM as a dump": Case(DICOM, COUNTING, options="--dtype int64 --shape 2,3,4 --offset 132"),
        "joblib as a dump": Case(JOBLIB, np.frombuffer(JOBLIB, np.uint8), options=f"--dtype uint8 --shape {len(JOBLIB)}"),
        "a header beats the options": Case(npy(COUNTING), COUNTING, options="--dtype uint8 --shape 6,4",
                                           note="dtype and shape are ignored"),
    }


CASES = written_by_the_real_libraries() | written_by_ti_save() | every_dtype() | eight_bit_floats() | pickles() | with_dump_options()
CASES |= {
    ".npy version 2": Case(npy(COUNTING, (2, 0)), COUNTING),
    ".npy version 3": Case(npy(COUNTING, (3, 0)), COUNTING),
    "a scalar": Case(npy(np.array(2.5)), np.array(2.5)),
    "no elements": Case(npy(np.zeros((0, 3))), np.zeros((0, 3)), {"min": None, "max": None}),
    "an appended array": Case(npy(COUNTING) + npy(-COUNTING), -COUNTING, options="--key 1"),
    "a stored .npz": Case(npz(a=-COUNTING, b=COUNTING), COUNTING, options="--key b"),
    "a deflated .npz": Case(npz(np.savez_compressed, a=-COUNTING, b=COUNTING), COUNTING, options="--key b"),
    "a nested key": Case(stored("nested.pt"), np.zeros(2, np.float32), {"device": "cpu"}, "--key batch.views.0"),
}


def names():
    return list(CASES)


def make(name):
    """The format is chosen by content, so only ONNX, which has no magic number, gets an extension."""
    case = CASES[name]
    file = "input.pb" if name.endswith(".pb") else case.file
    Path(file).write_bytes(case.content)
    report = {"shape": case.truth.shape, "dtype": case.truth.dtype.name, "guessed": False} | case.report
    return {"arguments": f"{file} {case.options}", "report": report, "note": case.note}


def difference_of_export(name, file):
    return difference(np.load(file), CASES[name].truth)


def with_a_changed_byte():
    content = bytearray(npz(x=np.zeros(999)))
    content[900] = 1
    return bytes(content)


def claiming_two_gigabytes():
    archive = io.BytesIO()
    np.savez_compressed(archive, x=np.zeros(999))
    content = bytearray(archive.getvalue())
    size_field = content.rindex(b"PK\1\2") + 24
    content[size_field:size_field + 4] = (2**31).to_bytes(4, "little")
    return bytes(content)


# A pickle that would create the file "ran" if it were run.
PICKLED_CALL = b"\x80\x02cos\nsystem\nX\x09\x00\x00\x00touch ran\x85R."
PICKLED_DEEP_LIST = b"\x80\x02" + b"]" * 99 + b"a" * 98 + b"."

# For a file and any options: its content, and what the refusal must name.
REFUSED = {
    "crc.npz": (with_a_changed_byte(), "CRC"),
    "boastful.npz": (claiming_two_gigabytes(), "cannot hold"),
    "huge.npy": (npy_declaring("<f8", (2**40, 2**40)), "impossible size"),
    "cut.bin": (npy_declaring("<f4", (64, 64), bytes(4096)), "cut short"),
    "cut.npz": (npz(x=COUNTING)[:-30], "cut short"),
    "cut.pt": (stored("nested.pt")[:-99], "cut short"),
    "cut.safetensors": (stored("flax.safetensors")[:-9], "cut short"),
    "cut.pb": (stored("raw.pb")[:-9], "cut short"),
    "deep.npy": (npy_declaring("|O", (), PICKLED_DEEP_LIST), "limit"),
    "code.npy": (npy_declaring("|O", (), PICKLED_CALL), "Python objects"),
    "code.pkl": (PICKLED_CALL, "no tensors"),
    "cut-pickle.bin": (pickle.dumps(COUNTING)[:-30], "cut short"),
    "axes.pkl": (stored("dumped_transposed.pkl").replace(b"K\2K\0K\1", b"K\7K\0K\1"), "not a permutation of the axes"),
    "text.pkl": (pickle.dumps(COUNTING, 0), "protocol 0"),
    "dict.pkl": (pickle.dumps({"x": COUNTING}, 1), "protocol 0 or 1"),
    "list.pkl": (pickle.dumps([COUNTING], 1), "protocol 0 or 1"),
    "tuple.pkl": (pickle.dumps((COUNTING, 1), 0), "protocol 0 or 1"),
    "fields.pkl": (pickle.dumps(np.zeros(4, "u1,u1")), "structured"),
    "masked.pkl": (pickle.dumps(np.ma.masked_equal(COUNTING, 1)), "masked array"),
    "plain.bin": (JOBLIB, "joblib"),
    "late.pkl": (saved_by(lambda file: joblib.dump(["a" * 9999, COUNTING], file)), "joblib"),
    "deflated.bin": (saved_by(lambda file: joblib.dump(COUNTING, file, compress=3)), "joblib"),
    "packed.npy": (gzip.compress(npy(COUNTING)), "gzip"),
    "scan.raw": (DICOM, "DICOM"),
    "scan.dcm": (b"II*\0\x54\x18\x08\0".ljust(128, b"\0") + b"DICM\x02\0\0\0UL\x04\0", "a DICOM file"),
    "model.tflite": (b"\x1c\0\0\0TFL3" + bytes(64), "give it with --model"),
    "matrix.dat": (saved_by(lambda file: scipy.io.savemat(file, {"x": COUNTING})), "MATLAB"),
    "bytes.npy": (npy(np.zeros(4, "V1")), "--dtype"),
    "mixed.npz --key z": (stored("mixed.npz"), "complex"),
    "mixed.npz --key names": (stored("mixed.npz"), "strings"),
    "mixed.npz --key absent": (stored("mixed.npz"), "'absent'"),
    "nothing.png": (b"", "empty"),
    "text.png": (b"Just some words.", "PNG"),
    "notes.txt": (b"Just some words.", "--dtype"),
    "page.pt": (b"<!DOCTYPE html>", "HTML"),
    "lfs.npy": (b"version https://git-lfs.github.com/spec/v1", "LFS"),
    "phone.jpg": (b"\0\0\0\x18ftypheic" + bytes(16), "HEIF"),
    "web.jpg": (b"\0\0\0\x18ftypavif" + bytes(16), "AVIF"),
}


def refused_names():
    return list(REFUSED)


def make_refused(name):
    content, cause = REFUSED[name]
    file = name.split()[0]
    Path(file).write_bytes(content)
    return [file, cause]
