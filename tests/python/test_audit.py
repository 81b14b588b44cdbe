"""ti.audit. The findings themselves are tested through tinspect."""

import pytest
import tensor_inspector as ti
from labelled import garden


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return garden(tmp_path_factory.mktemp("données"))


def test_the_keys_are_attributes_and_a_notebook_gets_the_images(root):
    result = ti.audit(root)
    assert (result.ok, result.layout, result.splits) == (False, "yolo", {"train": 12, "val": 7})
    assert result.findings[0]["remove"] == ["images/val/copy.jpg"]
    assert "<img" in result._repr_html_()


def test_findings_can_be_ignored_and_rules_added(root):
    assert ti.audit(root, ignore="split-leak").ok
    result = ti.audit(root, ignore="split-leak", contract={"version": 1, "tensors": {"x": {"dtype": "float32"}}})
    assert (result.findings[0]["id"], len(result.findings[0]["files"])) == ("rule-mismatch", 19)


def test_what_is_no_dataset_is_refused(tmp_path):
    with pytest.raises(ti.InspectorError, match="no tensors or images"):
        ti.audit(tmp_path)
    with pytest.raises(TypeError, match="path of a dataset"):
        ti.audit([1, 2])
