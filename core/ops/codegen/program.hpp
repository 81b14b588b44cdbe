#pragma once

#include "core/ops/pipeline.hpp"

/// Whole programs, from a pipeline that starts with `op::ReadImage`. The steps of `images/preprocessing.hpp`, and a
/// `Reorder` and a `Normalize` of the channels, work on the HWC image. Any operation that has code may follow them.
namespace ti {

/// Reads the image at `path` and leaves the tensor in `x`. It uses torchvision for `Torch`, cv2 for `OpenCv`, and
/// Pillow for the others.
[[nodiscard]] std::string pythonProgram(const Pipeline& pipeline, Dialect dialect);

/// A C++ file that defines `cv::Mat preprocess(const cv::Mat& bgr)`, which returns a one-channel Mat of the tensor's
/// shape. For one of Pillow's filters, it includes the installed header resize.hpp.
[[nodiscard]] std::string cppProgram(const Pipeline& pipeline);

} // namespace ti
