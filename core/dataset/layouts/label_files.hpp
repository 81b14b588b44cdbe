#pragma once

#include "core/dataset/dataset.hpp"
#include "core/tensor/bytes.hpp"

namespace ti {

/// Fills in an item from the text of its label file. It may reject the whole file.
using LabelParser = std::function<void(Index item, const Bytes& text, DefectLog& log)>;

/// Reads the `labelFile` of every item that has one, on all cores. A file that is rejected becomes a finding.
void readLabelFiles(Dataset& dataset, const LabelParser& parse, const Control& control);

} // namespace ti
