"""What a trace records, and that the traced code does not notice. tests/frameworks runs this under a later Python too."""

import math
import os
import random
import signal
import sys
import tempfile
import threading
import traceback
import types
import weakref

import cv2
import numpy as np
import pytest
import tensor_inspector as ti
from PIL import Image
from pipelines import photo
from tensor_inspector._tracing.variables import locals_of
from tensor_inspector._tracing.watchers import SettraceWatcher

HAS_MONITORING = sys.version_info >= (3, 12)


@pytest.fixture(autouse=True)
def photos(private_folders):
    for number in range(4):
        Image.fromarray(photo(number)).save(f"{number}.png")


@pytest.fixture(autouse=True)
def never_resting(monkeypatch):
    """Otherwise what is recorded would depend on the machine's speed."""
    monkeypatch.setattr(SettraceWatcher, "_IDLE_SECONDS", math.inf)


def told(trace):
    return [(step["name"], step["effect"]) for step in trace.steps]


def lineages(trace):
    """The code of each pass's steps."""
    return [[step["code"] for step in trace.steps if step["pass"] == number] for number in sorted({step["pass"] for step in trace.steps})]


def test_locals_attributes_members_returns_and_changes_in_place():
    def mirrored(x):
        return x[:, ::-1]

    holder, sample, kept = types.SimpleNamespace(), {}, []
    with ti.trace() as trace:
        holder.image = cv2.imread("0.png")
        sample["image"] = holder.image / 255
        sample["image"] *= 2
        kept.append(mirrored(sample["image"])[::-1])
        np.multiply(kept[0], 0.5, out=kept[0])
        unchanged = kept[0].copy()
    assert unchanged.shape == (96, 128, 3)
    assert told(trace) == [("cv2.imread", "read as BGR"), ("sample['image']", "divided by 255, to float64"),
                           ("sample['image']", "multiplied by 2"), ("return", "flipped left to right"),
                           ("kept[0]", "flipped upside down"), ("kept[0]", "divided by 2")]
    assert [step["from"] for step in trace.steps] == [None, 0, 1, 2, 3, 4]
    assert trace.steps[3]["code"] == "return x[:, ::-1]" and trace.steps[3]["line"] == mirrored.__code__.co_firstlineno + 1


def test_an_image_from_before_the_block_arrives_as_it_was():
    x = photo().astype(np.float32)
    with ti.trace() as trace:
        x /= 255
    assert told(trace) == [("x", "arrives from code that was not recorded"), ("x", "divided by 255")]


def test_images_in_flight_keep_their_own_lineage():
    with ti.trace() as trace:
        a = cv2.imread("0.png")
        b = cv2.imread("1.png")
        b = b[::-1]
        a = a / 255
        b, a = cv2.resize(b, (40, 30)), cv2.resize(a, (40, 30))
    assert lineages(trace) == [['a = cv2.imread("0.png")', "a = a / 255", "b, a = cv2.resize(b, (40, 30)), cv2.resize(a, (40, 30))"],
                               ['b = cv2.imread("1.png")', "b = b[::-1]", "b, a = cv2.resize(b, (40, 30)), cv2.resize(a, (40, 30))"]]


def test_a_statement_of_several_lines_is_one_step():
    with ti.trace() as trace:
        x = np.asarray(Image.open("0.png"))
        x = (x.astype(np.float32)
             .transpose(2, 0, 1)
             / 255)
    assert told(trace) == [("Image.open", "read as RGB"), ("x", "to NumPy"), ("x", "divided by 255, HWC to CHW")]
    assert trace.steps[2]["code"].count("\n") == 2


def test_only_the_first_passes_are_recorded_and_a_new_caller_gets_its_own():
    def load(number):
        x = cv2.imread(f"{number % 4}.png")
        return x / 255

    with ti.trace() as trace:
        for number in range(1500):
            load(number)
        last = load(3)
        last = last / 255
    assert [len(lineage) for lineage in lineages(trace)] == [2, 2, 2, 3]
    assert trace.steps[trace.first_problem["step"]]["code"] == "last = last / 255"


def test_recording_goes_on_after_a_long_loop(monkeypatch):
    monkeypatch.setattr(SettraceWatcher, "_IDLE_SECONDS", 0)
    with ti.trace() as trace:
        for number in range(5000):
            number += 1
        is_resting = sys.gettrace() is None
        x = np.asarray(Image.open("0.png"))
        x = x / 255
    assert is_resting and [name for name, _ in told(trace)] == ["Image.open", "x", "x"]
    assert ("stopped watching" in str(trace)) != HAS_MONITORING


def test_a_cameras_frames_are_bgr():
    with ti.trace() as trace:
        camera = cv2.VideoCapture("%d.png", cv2.CAP_IMAGES)
        _, frame = camera.read()
    assert frame.shape == (96, 128, 3) and told(trace) == [("cv2.VideoCapture", "read as BGR")]


def test_a_loop_over_transforms_is_followed_to_its_end():
    steps = [lambda x: x[::-1], lambda x: x[:, ::-1], lambda x: x[2:], lambda x: x[:, 2:], lambda x: x / 255, lambda x: x / 255]
    with ti.trace() as trace:
        x = cv2.imread("0.png")
        for step in steps:
            x = step(x)
    assert len(trace.steps) == 7 and trace.first_problem["step"] == 6


def test_a_thread_and_a_generator_are_followed():
    def images():
        yield cv2.imread("0.png")[::-1]

    def work():
        for x in images():
            x = x / 255

    with ti.trace() as trace:
        thread = threading.Thread(target=work)
        thread.start()
        thread.join()
    assert [step["from"] for step in trace.steps] == [None, 0, 1]


def test_no_code_of_the_users_is_run_and_no_random_number_drawn():
    calls, pixels = [], photo()

    class Lazy(dict):
        @property
        def image(self):
            calls.append("property")
            return pixels

        def __getitem__(self, key):
            calls.append("item")
            return pixels

    states = random.getstate(), np.random.get_state()[1].copy()
    with ti.trace() as trace:
        lazy = Lazy()
        x = lazy.image / 255 + lazy["image"]
    assert x.shape == (96, 128, 3) and calls == ["property", "item"] and trace.steps[-1]["name"] == "x"
    assert random.getstate() == states[0] and np.array_equal(np.random.get_state()[1], states[1])


@pytest.mark.parametrize("mode, width, shape", [("RGB", 512, [96, 128, 3]), ("L", 513, [96, 129])])
def test_a_pillow_image_stays_undecoded(mode, width, shape):
    Image.fromarray(photo(0, width, 384)).save("large.jpg")
    with ti.trace() as trace:
        image = Image.open("large.jpg")
        image.draft(mode, (128, 96))
        small = np.asarray(image)
    assert list(small.shape) == shape and [step["shape"] for step in trace.steps] == [[384, width, 3], shape, shape]


def test_tracebacks_keep_their_lines_while_resting_and_afterwards(monkeypatch):
    def callers_line():
        return traceback.extract_stack()[-2].line

    def generator():
        yield
        yield callers_line()

    monkeypatch.setattr(SettraceWatcher, "_IDLE_SECONDS", 0)
    with ti.trace():
        next(suspended := generator())
        for number in range(5000):
            number += 1
        resting = callers_line()
    with ti.trace():
        pass
    afterwards = callers_line()
    assert (resting, afterwards, next(suspended)) == ("resting = callers_line()", "afterwards = callers_line()", "yield callers_line()")


def test_no_array_is_kept_alive_or_referred_to():
    def work():
        x = np.ones((32, 32, 3))
        alive = weakref.ref(x)
        x = x * 2
        was_freed = alive() is None
        x.resize((16, 16, 3))  # It refuses if anything else refers to the array.
        return was_freed

    with ti.trace():
        assert work()


def test_a_function_keeps_what_it_made_of_its_locals():
    def options(size, image):
        given = locals()
        del given["image"]
        return given

    with ti.trace():
        assert options(3, photo()) == {"size": 3}


def test_all_is_put_back_after_an_exception():
    before = cv2.imread, sys.gettrace()
    with pytest.raises(ValueError), ti.trace() as trace:
        x = cv2.imread("0.png")
        x.reshape(5, 5)
    assert (cv2.imread, sys.gettrace()) == before
    assert len(trace.steps) == 1 and trace.fields["error"].startswith("ValueError: cannot reshape")


def test_values_past_the_cap_are_left_out_and_that_is_said(tmp_path):
    Image.fromarray(photo(0, 400, 300)).save("large.png")
    with ti.trace(memory_mib=1) as trace:
        x = cv2.imread("large.png")
        x = x / 255
        x = x[::4, ::4]
    trace.save("capped.trace")
    assert (tmp_path / "capped.trace").stat().st_size < 1 << 20
    assert trace.steps[1]["effect"] == "its values were not kept" and trace.steps[1]["shape"] == [300, 400, 3]
    assert "scaling" in trace.steps[2]["causes"] and "did not fit into 1 MiB" in str(trace)


def test_generated_code_counts_as_a_library():
    with ti.trace() as trace:
        exec(compile("x = np.ones((96, 128, 3))\nx = x / 255", "made_by_a_library", "exec"))
    assert trace.steps == []


def test_what_a_signal_handler_raises_while_a_step_is_recorded_reaches_the_script():
    def time_out(*_):
        raise TimeoutError

    class Interrupted(np.ndarray):
        @property
        def shape(self):  # Only the recorder asks for it.
            signal.raise_signal(signal.SIGUSR1)

    usual = signal.signal(signal.SIGUSR1, time_out)
    try:
        with pytest.raises(TimeoutError), ti.trace():
            x = np.ones((32, 32, 3)).view(Interrupted)
            del x
    finally:
        signal.signal(signal.SIGUSR1, usual)


def test_an_error_is_the_scripts_own_even_with_no_working_directory(tmp_path):
    os.chdir(tempfile.mkdtemp(dir=tmp_path))
    with pytest.raises(KeyError), ti.trace() as trace:
        os.rmdir(os.getcwd())
        raise KeyError("x " * 150)
    os.chdir(tmp_path)
    assert trace.fields["error"] == "KeyError: '" + "x " * 114 + "x..."


def test_reading_variables_does_not_undo_a_write_to_a_closure():
    count = 0

    def add_one():
        nonlocal count
        count += 1

    with locals_of(sys._getframe(0)):
        add_one()  # As another thread may, at this moment.
    assert count == 1


@pytest.mark.skipif(HAS_MONITORING, reason="only sys.settrace can be switched off")
def test_a_hook_that_was_switched_off_is_not_blamed_on_a_debugger_that_holds_it():
    with ti.trace() as trace:
        sys.settrace(None)
    assert "was switched off" in str(trace) and "took" not in str(trace)


def test_a_debugger_keeps_its_hook():
    def debugger(frame, event, argument):
        return None

    sys.settrace(debugger)
    try:
        with ti.trace() as trace:
            x = photo()
            x = x / 255
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(None)
    assert trace.steps[-1]["effect"].startswith("divided") if HAS_MONITORING else "A debugger or a coverage tool" in str(trace)


def test_a_notebook_gets_the_filmstrip_with_source_as_plain_text():
    with ti.trace() as trace:
        x = cv2.imread("0.png")
        x = x.reshape(3, 96, 128) if "<script>" else x
    page = trace._repr_html_()
    assert page.count("<img ") == 2 and "the axes are scrambled" in page
    assert "<script>" not in page and "&lt;script&gt;" in page and "<style>" not in page


def test_a_trace_records_once_and_is_read_afterwards():
    with ti.trace() as trace, pytest.raises(ti.InspectorError, match="once its `with` block has ended"):
        trace.steps
    assert trace.steps == [] and "No line made or changed an image" in str(trace)
    with pytest.raises(ti.InspectorError, match="records once"), trace:
        pass
