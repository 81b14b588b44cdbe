import concurrent.futures
import dataclasses
import json
import multiprocessing
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import tracemalloc

import cv2
import numpy as np
import pytest
import scipy.sparse
import tensor_inspector as ti
from files import DATA
from PIL import Image
from pipelines import batch, chw, photo, source, unit
from tensor_inspector import _programs, _window


@pytest.mark.parametrize("order, axes", [("last", (0, 1, 2)), ("first", (2, 0, 1))])
def test_a_flat_image_is_said_to_have_its_channels_first_or_last(order, axes):
    flat = np.float32(photo(0, 96, 96).transpose(axes).ravel() / 255)
    assert f"Each row is read as 96 by 96 pixels, with the channels {order}." in ti.inspect(flat).notes


def test_inspect_takes_views_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    x = batch().astype(">f4")[::2, :, :, ::-1]
    report = ti.inspect(x, {"shape": (None, 3, 96, 128), "dtype": np.float16})
    assert np.allclose(report.mean, x.mean((0, 2, 3), dtype=float))
    assert report.mismatches == [{"key": "dtype", "expected": "float16", "got": "float32"}] and not report.ok
    assert str(report).startswith("[inspector]\n") and "data:image/png" in report._repr_html_()
    assert np.array_equal(x, batch()[::2, :, :, ::-1])
    assert not list(tmp_path.iterdir()) and not {"torch", "jax"} & set(sys.modules)


def test_images_and_batches():
    assert ti.inspect(source()).shape == [512, 512, 3]
    assert ti.inspect({"names": ["a.jpg"], "views": (photo(), batch())}).shape == [4, 3, 96, 128]
    assert [cause["id"] for cause in ti.compare(photo(), photo()[..., ::-1]).causes] == ["channel-order"]
    with pytest.raises(TypeError, match="complex"):
        ti.inspect(np.zeros(3, complex))


def test_the_kind_axes_box_format_and_names_can_be_stated():
    assert ti.inspect(batch(), kind="video").kind == "video"
    assert ti.inspect(batch(), axes=("depth", "channel", "height", "width")).kind == "volume"
    sample = {"images": batch(1), "boxes": np.float32([[60, 50, 8, 6]])}
    assert ti.inspect(sample, box_format="cxcywh").related[0]["format"] == "cxcywh"
    assert ti.inspect(np.int64([1, 1]), names=["cat", "dog"]).labels == [{"id": 1, "count": 2, "label": "dog"}]


def test_no_plain_value_spoils_a_batch():
    odd = {"loss": float("nan"), "seed": 10**400, "\udcff": "\udcfe.jpg", "wait": np.timedelta64(1, "D"), "none": np.array([None])}
    assert ti.inspect({"x": photo(), **odd}).shape == list(photo().shape)
    with pytest.raises(TypeError, match="found no NumPy"):
        ti.inspect({"names": ["a.jpg"], "id": 3})


def test_any_strides_give_the_report_of_a_copy():
    random = np.random.default_rng(0)
    for _ in range(30):
        x = batch().astype(random.choice(["<f4", ">f4", "<f8", "<f2"])).transpose(*random.choice([(0, 1, 2, 3), (0, 2, 3, 1)]))
        x = np.asfortranarray(x) if random.random() < 0.3 else x
        x = x[tuple(slice(None, None, random.choice([1, -1] if size < 9 else [1, -1, 2, -3])) for size in x.shape)]
        x = np.broadcast_to(x[:1], x.shape) if random.random() < 0.2 else x
        report, of_copy = ti.inspect(x), ti.inspect(x.copy("C"))
        assert np.allclose(report.mean, x.mean((0, 2, 3) if x.shape[1] == 3 else (0, 1, 2), dtype=float))
        assert (report.verdict, report.layout) == (of_copy.verdict, of_copy.layout)
        assert [one["id"] for one in report.findings] == [one["id"] for one in of_copy.findings]
        assert ti.compare(x, x.copy("C")).verdict == "identical"


def test_a_view_is_judged_by_its_own_bytes():
    memory = np.resize(photo(), 4 * 9 * 3 * 96 * 128 * 4).view(np.float32).reshape(4, 9, 3, 96, 128)
    memory[:, 0] = batch()
    assert ti.inspect(memory[:, 0]).ok
    for view in (batch().byteswap()[::-1], batch().byteswap()[..., :90, :90]):
        assert ti.inspect(view).findings[0]["id"] == "misread-bytes"
    pan = np.stack([photo(1, 152, 96)[:, 3 * frame:3 * frame + 128] for frame in range(8)])
    assert ti.inspect(chw(unit(pan)).reshape(1, 3, 8, 96, 128)[..., :90, :90]).findings[0]["id"] == "scrambled-axes"


def test_the_report_is_that_of_tinspect(programs):
    sample = {"images": batch() / 255, "labels": np.arange(4)}
    ti.save(sample, "x")
    done = subprocess.run([programs / "tinspect", "report", "x", "--json", "--with-text"], capture_output=True, check=False)
    assert ti.inspect(sample).fields == json.loads(done.stdout.replace(b"--key", b"key="))


def test_nothing_is_copied_and_no_program_is_started(monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", None)
    x = np.tile(batch(), (16, 1, 1, 1)).transpose(0, 2, 3, 1)
    ti.inspect(x[:1])
    tracemalloc.start()
    assert ti.inspect(x).shape == [64, 96, 128, 3]
    assert tracemalloc.get_traced_memory()[1] < x.nbytes / 10
    tracemalloc.stop()


def test_another_thread_runs_meanwhile_and_can_interrupt():
    """The array stands for 4 GiB. Were the GIL held, the signal could only be sent once all of it had been read."""
    endless = np.broadcast_to(photo()[::-1, ::-1], (110_000, 96, 128, 3))
    ti.inspect(photo())
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt) as interruption:
        ti.compare(endless, endless[:, ::-1])
    assert "_native" in str(interruption.traceback[-1].path)
    assert ti.inspect(photo()).ok


def causes_of_a_resize(_):
    return [cause["id"] for cause in ti.compare(photo(), cv2.resize(photo(), (100, 80))).causes]


def test_forked_workers_go_on_where_the_parent_has_worked():
    assert causes_of_a_resize(0) == ["resize"]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(causes_of_a_resize, range(4)).get(60) == [["resize"]] * 4


def test_other_containers_and_array_types():
    @dataclasses.dataclass
    class Sample:
        pixels: object
        name: str

    class WithArray:
        def __array__(self, dtype=None, copy=None):
            return photo()

    class WithDlpack:
        def __dlpack__(self, **options):
            return photo().copy().__dlpack__()

        def __dlpack_device__(self):
            return 1, 0

    class LikeCupy:
        def __array__(self, dtype=None, copy=None):
            raise TypeError("implicit conversion is not allowed")

        def __dlpack_device__(self):
            return 2, 1

        def get(self):
            return photo()

    for value in (Sample(photo(), "a.jpg"), WithArray(), WithDlpack(), LikeCupy(), [Sample(WithArray(), "a.jpg"), None, len]):
        assert np.allclose(ti.inspect(value).mean, photo().mean((0, 1)))
    assert ti.inspect(LikeCupy()).device == "cuda:1"
    assert ti.compare(scipy.sparse.csr_matrix(photo()[..., 0]), photo()[..., 0]).verdict == "identical"
    assert not ti.inspect({1: np.float32([np.nan]), "1": photo()}).ok


def test_arrays_serve_as_mean_and_std():
    mean, std = np.float32([0.3, 0.5, 0.6]).reshape(3, 1, 1), np.float32([0.11, 0.17, 0.31]).reshape(3, 1, 1)
    x = (chw(unit(photo())) - mean) / std
    assert np.allclose(ti.inspect(x, mean=mean, std=std).recipe["mean"], mean.ravel() * 255)
    assert ti.check(x, {"version": 1, "tensors": {"x": {"recipe": {"mean": mean * 255, "std": std * 255}}}}) == []
    with pytest.raises(ti.InspectorError, match="both mean and std"):
        ti.inspect(x, mean=mean)


@pytest.mark.parametrize("mode", ["P", "CMYK", "1", "L", "RGBA"])
def test_a_pillow_image_keeps_its_mode(mode, programs):
    image = Image.fromarray(photo()).convert(mode)
    assert ti.inspect(image).outcome == "clear"
    ti.save(image, "x")
    subprocess.run([programs / "tinspect", "preview", "x", "-o", "x.png"], check=True)
    assert np.abs(np.int16(Image.open("x.png").convert("RGB")) - np.int16(image.convert("RGB"))).max() <= 1


def test_grey_with_alpha_is_no_label_map():
    assert ti.inspect(Image.fromarray(photo()).convert("LA")).outcome == "clear"


def test_a_dump_borrows_the_shape_of_the_array_beside_it():
    batch().tofile("\udcff.bin")
    assert ti.compare(batch(), "\udcff.bin").verdict == ti.compare("\udcff.bin", batch()).verdict == "identical"
    with pytest.raises(ti.InspectorError, match="absent.npy"):
        ti.inspect("absent.npy")


def test_the_library_exports_only_its_own_calls():
    listing = subprocess.check_output(["nm", "-D", "--defined-only", _programs.find_library()], text=True)
    assert {line.split()[-1] for line in listing.splitlines()} == {f"tinspect{call}" for call in ("Begin", "Wait", "Text", "Reply", "End")}


def test_a_missing_program_is_explained(monkeypatch, tmp_path):
    monkeypatch.setenv("TENSOR_INSPECTOR_BIN", str(tmp_path))
    with pytest.raises(ti.InspectorError, match="cannot find the program 'tensor-inspector'"):
        ti.show(photo())


def test_a_window_that_dies_gives_an_error():
    with socket.socket(socket.AF_UNIX) as server:
        server.bind(os.environ["TENSOR_INSPECTOR_SOCKET"])
        server.listen()
        threading.Thread(target=lambda: server.accept()[0].close()).start()
        with pytest.raises(ti.InspectorError, match="the window"):
            ti.show(np.zeros(1 << 22))


def save_trace(path):
    with ti.trace() as trace:
        photo() / 255
    trace.save(path)


WRITERS = {"arrays": lambda path: ti.save(photo(), path), "contract": lambda path: ti.learn([batch()]).save(path), "trace": save_trace}


@pytest.mark.parametrize("kind", WRITERS)
def test_an_output_keeps_its_link_and_mode_and_replaces_only_its_own_kind(kind):
    WRITERS[kind]("real")
    os.chmod("real", 0o600)
    os.utime("real", (0, 0))
    os.symlink("real", "latest")
    WRITERS[kind]("latest")
    assert os.path.islink("latest") and os.stat("real").st_mtime > 0 and os.stat("real").st_mode & 0o777 == 0o600
    for other in WRITERS.keys() - {kind}:
        with pytest.raises(ti.InspectorError, match="so it is kept"):
            WRITERS[other]("real")


def test_save_replaces_a_file_from_the_first_release_but_not_a_models_weights():
    shutil.copy(DATA / "saved_v1.safetensors", "old.safetensors")
    ti.save(photo(), "old.safetensors")
    assert ti.inspect("old.safetensors").shape == [96, 128, 3]
    shutil.copy(DATA / "files/torch.safetensors", "model.safetensors")
    with pytest.raises(ti.InspectorError, match="not a file that ti.save wrote"):
        ti.save(photo(), "model.safetensors")


def test_an_empty_runtime_folder_counts_as_unset(monkeypatch):
    monkeypatch.delenv("TENSOR_INSPECTOR_SOCKET")
    monkeypatch.setenv("XDG_RUNTIME_DIR", "")
    assert _window._socket_path() == f"/tmp/tensor-inspector-{os.getuid()}/socket"


def test_a_models_draws_are_taken_back_beside_an_idle_thread():
    with concurrent.futures.ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()
        np.random.seed(1)
        ti.inspect(batch(1), model=lambda x: x.mean((2, 3)) + np.random.rand())
    assert np.random.rand() == np.random.RandomState(1).rand()


def test_another_threads_random_numbers_never_repeat():
    drawn = []
    with concurrent.futures.ThreadPoolExecutor(1) as pool:
        def model(x):
            drawn.append(pool.submit(np.random.rand).result())
            return x.mean((2, 3))

        np.random.seed(1)
        ti.inspect(batch(1), model=model)
    assert len(drawn) > 1 and drawn == np.random.RandomState(1).rand(len(drawn)).tolist()
