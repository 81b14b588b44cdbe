"""A guarded DataLoader in the hands of the frameworks that shard it."""

import copy
import pickle

import pytest
import tensor_inspector as ti
import torch
from accelerate.data_loader import prepare_data_loader, skip_first_batches
from lightning.fabric.utilities.data import _update_dataloader
from pipelines import batch
from torch.utils.data import DataLoader, DistributedSampler, IterableDataset, TensorDataset, default_collate

CONTRACT = {"version": 1, "tensors": {"images": {"recipe": "imagenet"}}}
IMAGES = torch.from_numpy(batch()).repeat(2, 1, 1, 1)


def second_of_two_by_accelerate(loader):
    return prepare_data_loader(loader, num_processes=2, process_index=1)


def resumed_halfway_by_accelerate(loader):
    return skip_first_batches(prepare_data_loader(loader), 2)


def second_of_two_by_lightning(loader):
    return _update_dataloader(loader, DistributedSampler(loader.dataset, 2, 1, shuffle=False))


def loader_of(images, **options):
    return DataLoader(TensorDataset(images, torch.arange(len(images))), 2, **options)


def indices_in(loader):
    return [indices.tolist() for _, indices in loader]


@pytest.mark.parametrize("shard", [second_of_two_by_accelerate, resumed_halfway_by_accelerate, second_of_two_by_lightning])
@pytest.mark.parametrize("workers", [0, 1])
def test_it_is_sharded_and_still_guarded(shard, workers, tmp_path):
    def both_ways(images):
        loader = loader_of(images, num_workers=workers)
        return shard(ti.guard(loader, CONTRACT, save_to=tmp_path)), ti.guard(shard(loader), CONTRACT, save_to=tmp_path)

    half = indices_in(shard(loader_of(IMAGES)))
    assert len(half) == 2 and [indices_in(loader) for loader in both_ways(IMAGES)] == [half, half]
    for loader in both_ways(IMAGES * torch.nan):
        with pytest.raises(ti.ContractError):
            indices_in(loader)


def test_it_shares_its_attributes_and_its_copies_stay_guarded(tmp_path):
    loader = loader_of(IMAGES * torch.nan)
    guarded = ti.guard(loader, CONTRACT, save_to=tmp_path)
    guarded.generator, guarded.collate_fn = torch.Generator(), default_collate
    assert isinstance(guarded, DataLoader) and len(iter(guarded)) == len(guarded) == 4
    assert loader.generator is guarded.generator and loader.collate_fn is default_collate and guarded.collate_fn == default_collate
    guarded.generator = None
    for twin in copy.copy(guarded), copy.deepcopy(guarded), pickle.loads(pickle.dumps(guarded)):
        with pytest.raises(ti.ContractError):
            indices_in(twin)


def test_a_guard_of_a_prepared_loader_outlives_a_resume(tmp_path):
    guarded = ti.guard(prepare_data_loader(loader_of(IMAGES * torch.nan)), CONTRACT, save_to=tmp_path)
    with pytest.raises(ti.ContractError):
        indices_in(skip_first_batches(guarded, 2))


def test_the_device_is_not_judged_before_accelerate_moves_the_batch():
    guarded = ti.guard(loader_of(IMAGES), {"version": 1, "tensors": {"images": {"device": "cuda"}}})
    assert len(indices_in(prepare_data_loader(guarded))) == 4


def test_a_guarded_iterable_dataset_is_still_one():
    class Stream(IterableDataset):
        def __iter__(self):
            return iter(IMAGES)

    assert torch.equal(torch.cat(list(DataLoader(ti.guard(Stream(), CONTRACT), 4))), IMAGES)
