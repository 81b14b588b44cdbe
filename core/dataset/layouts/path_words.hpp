#pragma once

#include "core/dataset/dataset.hpp"

/// What the names of folders and files say about their part in a dataset.
namespace ti {

/// The split that a name such as "valid", "train2017" or "instances_val" stands for.
[[nodiscard]] std::optional<Split> splitNamedBy(std::string_view name);
/// Whether it is a name such as "fold_0" or "fold3".
[[nodiscard]] bool namesFold(std::string_view name);
/// Whether a folder's name only says that it holds images, as "images" and "JPEGImages" do.
[[nodiscard]] bool namesOnlyImages(std::string_view name);
/// Whether the folders or the end of the name mark an image file as a mask.
[[nodiscard]] bool isNamedAsMask(std::string_view path);
/// A folder without the words that differ between images and their labels: "train_masks/a/" becomes "train/a/".
[[nodiscard]] std::string withoutKindsOfFile(std::string_view folder);
/// The ending that tells a file's kind, such as "_mask" or "_leftImg8bit". It is empty for most files.
[[nodiscard]] std::string_view kindSuffixOf(std::string_view stem);

} // namespace ti
